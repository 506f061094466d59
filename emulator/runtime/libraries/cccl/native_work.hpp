// Work on plain numbers that runs at the machine's own speed, with its ranges checked as a whole.
#pragma once

#include <functional>
#include <vector>

#include "emulator/runtime/context.hpp"
#include "warpup_emu/cccl_calls.h"

namespace warpup_emu::cccl {

size_t size_of(Number type);

inline Range bytes_of(Numbers numbers) {
  return {address_of(numbers.first), numbers.count * size_of(numbers.type)};
}

// Queues the work, or does it at once if the call is for the host. It returns false and does
// nothing in a kernel, or if an input has an unset value, which only checked code can follow.
bool run_natively(const Call& call, const std::vector<Range>& inputs,
                  const std::vector<Range>& outputs, const std::function<void()>& work);

}  // namespace warpup_emu::cccl
