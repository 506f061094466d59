// Where the loader put this program.
#pragma once

#include <vector>

#include "emulator/runtime/context.hpp"

namespace warpup_emu {

struct ProgramImage {
  ProgramImage();

  // Whether the address is in code, a string literal, a constant table or a vtable. A kernel may
  // read those, because nvcc gives it a copy.
  bool is_read_only(uintptr_t address) const;

  uintptr_t load_address = 0;
  std::vector<Range> read_only;
};

// The calling thread's thread_local variables, among them the references that the rewriter makes.
Range thread_local_storage();

}  // namespace warpup_emu
