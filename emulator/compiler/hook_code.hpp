// The x86-64 instructions that stand in for the call of a hook. Each is the first test of the hook
// of the same name in emulator/runtime/hooks, and may use any register that a call would.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace warpup_emu {

// If `test` does not settle the matter, it jumps to the label for the original call, or to
// `detour`.
struct HookCode {
  std::string test;
  std::string detour = {};  // it either jumps back, or goes on to the original call
};

struct HookLabels {
  std::string detour, call, back;
};

HookCode code_for_steps(int steps, const HookLabels& labels);
// Empty for a hook that is better left as a call.
std::optional<HookCode> code_for_hook(std::string_view hook, const HookLabels& labels,
                                      bool may_use_shared_memory);

}  // namespace warpup_emu
