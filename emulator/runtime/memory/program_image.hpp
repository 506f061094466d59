// Where the loader put this program.
#pragma once

#include <vector>

#include "emulator/runtime/context.hpp"

namespace warpup_emu {

struct ProgramImage {
  ProgramImage();

  // The code, string literals, constant tables or vtables around the address, or an empty range. A
  // kernel may read those, because nvcc gives it a copy.
  Range read_only_range_at(uintptr_t address) const;
  bool is_read_only(uintptr_t address) const { return read_only_range_at(address).size != 0; }

  uintptr_t load_address = 0;
  std::vector<Range> read_only;
};

// The calling thread's thread_local variables, among them the references that the rewriter makes.
Range thread_local_storage();

}  // namespace warpup_emu
