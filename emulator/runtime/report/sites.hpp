// A site is one instruction reached through one chain of calls. Sites are numbered, so that shadow
// memory can remember them, and turned into source lines only for a report.
#pragma once

#include <string>
#include <vector>

#include "emulator/runtime/context.hpp"

namespace warpup_emu {

struct Region;

using SiteId = uint32_t;  // 0 is nowhere
constexpr int kSiteBits = 19;

// What the full checks have seen at a site in one launch. The advice in a report depends on it.
struct SiteHabits {
  uint32_t launch = 0;                    // its first serial
  uint32_t rank = 0;                      // 1 for the first site that the launch reached, and so on
  bool precedes_own_atomic = false;       // a read that its thread follows with an atomic update
  bool updates = false;                   // a write of something that its thread has just read
  bool repeats_between_barriers = false;  // a write that one thread makes again and again
  uint64_t last_writer = 0;               // that thread, its block and the block's time
  uint64_t visits = 0;
};

struct Site : SiteHabits {
  SiteId id = 0;
  Region* region = nullptr;  // the region of its last access, which is tried first for the next
  bool was_reported = false;
  std::vector<uintptr_t> frames;  // innermost first
};

struct Location {
  std::string file;
  int line = 0;
};

struct SiteCacheEntry {
  uint64_t hash;
  Site* site;
};
inline thread_local std::array<SiteCacheEntry, 4096> site_cache{};

Site& find_or_add_site(uint64_t hash, uintptr_t instruction);

inline Site& site_at(uintptr_t instruction) {
  const uint64_t hash = context.calls().hash_with(instruction);
  SiteCacheEntry& entry = site_cache[hash >> 28 & (site_cache.size() - 1)];
  if (entry.hash != hash) entry = {hash, &find_or_add_site(hash, instruction)};
  return *entry.site;
}

Site& site_by_id(SiteId id);

// The innermost line that is the program's own and not a library's. Empty if there is none.
Location locate(SiteId id);
// Whether the instruction itself is in a library's header.
bool is_in_library(SiteId id);
// Whether the instruction, or a call that led to it, is in a library's file with this in its path.
bool passes_through(SiteId id, const char* folder);
// The line that called the function of that one, if it is in the same file. Empty otherwise.
Location locate_caller(SiteId id);

}  // namespace warpup_emu
