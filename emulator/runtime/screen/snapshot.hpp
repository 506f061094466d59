// What the buffers held before a launch wrote to them, so that the launch can be undone. Each page
// is saved before its first write. One that holds the same word throughout takes next to no room.
#pragma once

#include <vector>

#include "emulator/runtime/memory/memory.hpp"

namespace warpup_emu {

class Snapshot {
 public:
  // Each worker has a snapshot of its own. A page is in that of the first to write to it.
  void save(Region& region, size_t offset, size_t bytes, uint32_t screen) {
    const uint32_t* states = region.marks->saved_pages.as<uint32_t>();
    for (size_t page = offset / kMarkedPageBytes; page * kMarkedPageBytes < offset + bytes;
         ++page) {
      if (__atomic_load_n(&states[page], __ATOMIC_ACQUIRE) != saved_state(screen))
        save_page(region, page, screen);
    }
  }
  void take_over(Snapshot& other);
  void restore() const;

 private:
  // Bytes that repeat are kept as the few that come first.
  struct Page {
    Region* region;
    size_t offset;
    std::string data, written_words;
  };

  static uint32_t saved_state(uint32_t screen) { return 2 * screen; }
  void save_page(Region& region, size_t page, uint32_t screen);

  std::vector<Page> pages_;
};

}  // namespace warpup_emu
