// Work in another stream may run beside a launch. The screen then marks every access to the buffers
// in question, and afterward reads from the marks which runs of bytes the launch has used.
#pragma once

#include <vector>

#include "emulator/runtime/memory/memory.hpp"

namespace warpup_emu {

struct Grid;

class Footprint {
 public:
  void note(Region& region, size_t offset, size_t bytes, uint32_t screen) {
    uint32_t* screens = region.marks->used_pages.as<uint32_t>();
    for (size_t page = offset / kMarkedPageBytes; page * kMarkedPageBytes < offset + bytes;
         ++page) {
      if (__atomic_load_n(&screens[page], __ATOMIC_RELAXED) == screen) continue;
      __atomic_store_n(&screens[page], screen, __ATOMIC_RELAXED);
      pages_.emplace_back(&region, page);
    }
  }
  void take_over(Footprint& other);

  // Leaves a record of the runs for later work. If earlier work may still be using one of them, or
  // they are too many, it records nothing and returns false. Older marks are not of this launch.
  bool record(const Grid& grid, Mark oldest);

 private:
  std::vector<std::pair<Region*, size_t>> pages_;
};

}  // namespace warpup_emu
