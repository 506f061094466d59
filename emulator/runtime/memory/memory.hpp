// The emulated GPU's memory: one huge stretch of addresses, with wide gaps between the buffers so
// that a stray access lands in none of them.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "emulator/runtime/memory/shadow.hpp"
#include "emulator/runtime/memory/written_bytes.hpp"
#include "emulator/runtime/report/report.hpp"
#include "emulator/runtime/screen/marks.hpp"
#include "emulator/runtime/streams/runs.hpp"
#include "emulator/runtime/streams/vector_clock.hpp"
#include "warpup_emu/abi.h"

namespace warpup_emu {

enum class Space { device, constant, shared, managed, pinned, host };

// New memory is filled with this byte. A float made of it is -102287.56, and a pointer made of it
// is invalid.
constexpr uint8_t kUnsetByte = 0xC7;
constexpr size_t kManagedPageBytes = 4096;

// A copy or a fill that covered fewer bytes than its buffer has, from the buffer's start.
struct ShortCopy {
  SiteId site = 0;
  size_t bytes = 0;
};

struct Region {
  Range live{};  // empty once freed
  size_t size = 0;
  Space space = Space::device;
  Shadow shadow;
  Runs runs;
  WrittenBytes written;
  std::optional<size_t> fingerprint;  // a hash of the data, kept until the data changes
  std::unique_ptr<Marks> marks;
  uint64_t owner = 0;             // shared: the Block::number whose data it holds
  Serial last_written = 0;        // the first serial of the last launch that wrote it
  Serial last_user = 0;           // likewise, of the last operation that touched it
  Serial last_fully_checked = 0;  // likewise, of the last launch that left stamps in `shadow`
  Serial queued_allocation = 0;   // the operation of its cudaMallocAsync
  Clock users;                    // the operations that touched it

  SiteId first_written_at = 0;  // by a kernel; if shared, in this block

  std::string name;
  ElementType type{};
  SiteId allocated_at = 0;
  SiteId freed_at = 0;  // set before `is_freed` while a cudaFreeAsync is queued
  bool is_freed = false;
  bool was_reset = false;  // cudaDeviceReset has freed it
  bool is_dynamic_shared = false;
  bool is_array = false;              // from cudaMallocArray
  bool is_packed = false;             // it shares a page with other small buffers
  bool has_size_of_pointer = false;   // its allocation took sizeof a pointer for sizeof the data
  bool is_variable = false;           // declared, and not allocated
  bool address_was_taken = false;     // of a variable, with cudaGetSymbolAddress
  bool is_registered = false;         // the program's own memory, pinned by cudaHostRegister
  bool is_from_checked_code = false;  // checked code allocated it
  ShortCopy short_upload, short_download, short_fill;
  std::vector<bool> page_is_on_device;  // managed

  uintptr_t base() const { return live.begin; }
  bool is_visible_to_host() const { return space >= Space::managed; }
};

// The arena is the range of addresses that holds all buffers. Hooks read these two without the
// lock.
inline Range arena{};
inline bool has_registered_memory = false;

// See bounds_only.hpp. While this is set, shadow memory is not kept up to date.
inline bool is_bounds_only = false;
inline size_t bounds_only_memory_limit = 0;

struct Memory {
  std::map<uintptr_t, Region*> regions;  // by base, recently freed ones included
  std::deque<Region*> freed;             // oldest first
  size_t small_buffers = 0;              // live ones with a page to themselves
  Range packing_room{};
  size_t bytes_in_use = 0;
  uintptr_t next_address = 0;
  bool has_empty_allocation = false;  // for an allocation of 0 bytes
};

size_t memory_limit();
// Large pages take far fewer faults to fill, and far fewer misses to walk.
void ask_for_huge_pages(Range range);

// If this would go past memory_limit(), it reports that and ends the program.
Region& allocate(size_t bytes, Space space, SiteId site);
Region& register_host_memory(Range range, SiteId site);
void release(Region& region, SiteId site);

// The live region that holds `address`, or null.
Region* region_at(uintptr_t address);
bool has_buffer_in(Range range);
// The region, live or freed, that is closest to an address in the arena. For any other address,
// this is region_at().
Region* region_near(uintptr_t address);

// Returns how many of the pages that hold these bytes were not on that side already.
uint64_t move_managed_pages(Region& region, size_t offset, size_t bytes, bool to_device);

// Whether nothing has written any of these bytes.
bool is_unset(const Region& region, size_t offset, size_t bytes);
// The offset of the first element among these bytes that nothing has written, if there is one.
std::optional<size_t> first_unset(const Region& region, size_t offset, size_t bytes,
                                  size_t element_size = 4);
// Call this when something other than a kernel has written these bytes.
void note_set(Region& region, size_t offset, size_t bytes);
// Puts these bytes back as they were when the buffer was new.
void make_unset(Region& region, size_t offset, size_t bytes);

}  // namespace warpup_emu
