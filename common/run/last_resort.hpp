// Native code that crashes, or that exits as CUDA_CHECK does, still has to end in a verdict.
#pragma once

#include <functional>
#include <string>

namespace warpup {

// While this lives, a crash or an exit calls `on_abrupt_end` with the cause and then exits as
// wrong.
class LastResort {
 public:
  explicit LastResort(std::function<void(const std::string& cause)> on_abrupt_end);
  LastResort(const LastResort&) = delete;
  LastResort& operator=(const LastResort&) = delete;
  ~LastResort();

  // Ends the program in the same way, from any thread, while a LastResort lives.
  [[noreturn]] static void end(const std::string& cause);
};

}  // namespace warpup
