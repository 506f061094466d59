#include <algorithm>
#include <cstring>
#include <map>
#include <string_view>
#include <tuple>

#include "emulator/runtime/launch/repeats.hpp"
#include "emulator/runtime/screen/screen.hpp"
#include "emulator/runtime/streams/buffer_order.hpp"

namespace warpup_emu {
namespace {

// Results up to this size are kept, for programs that clear them between launches.
constexpr size_t kLargestKeptResult = size_t{4} << 20;
constexpr size_t kMostLaunches = 64;

struct RememberedBuffer {
  Region* region;
  uintptr_t base;
  bool was_read;
  std::optional<size_t> before = {}, after = {};  // fingerprints
  std::string result = {};                        // empty unless it is kept
  WrittenBytes written = {};

  bool is_up_to_date(size_t now) const { return after == now && (!was_read || before == now); }
  bool can_be_updated(size_t now) const { return before == now && !result.empty(); }
};

struct RememberedLaunch {
  std::vector<RememberedBuffer> buffers;
  uint64_t misses = 0;  // in a row

  // A launch that works in place has other data every time, and hashing that is wasted. So after a
  // few misses, only two launches are tried each time that their number has doubled.
  bool tries_next() const {
    return misses <= 3 || __builtin_popcountll(misses) == 1 ||
           __builtin_popcountll(misses - 1) == 1;
  }
};

using LaunchKey = std::tuple<void (*)(void*), std::array<unsigned, 6>, size_t, std::string>;

struct RememberedLaunches {
  std::map<LaunchKey, RememberedLaunch> all;
};

std::string_view data_in(Range range) {
  return {reinterpret_cast<const char*>(bytes_at(range.begin)), range.size};
}

LaunchKey key_of(const Grid& grid) {
  const dim3 blocks = grid.operation.grid, threads = grid.operation.block;
  return {grid.run,
          {blocks.x, blocks.y, blocks.z, threads.x, threads.y, threads.z},
          grid.shared_bytes,
          std::string(data_in(grid.closure))};
}

// The C library can write to the host's kinds of memory unseen, so those are hashed every time.
size_t fingerprint_of(Region& region) {
  if (!region.fingerprint || region.is_visible_to_host())
    region.fingerprint = std::hash<std::string_view>()(data_in(region.live));
  return *region.fingerprint;
}

void note_state_after(RememberedBuffer& buffer, const std::vector<RememberedBuffer>& last_time) {
  Region& region = *buffer.region;
  buffer.after = fingerprint_of(region);
  if (!region.marks->was_written) {
    buffer.before = buffer.after;
    return;
  }
  for (const RememberedBuffer& known : last_time) {
    if (known.region == &region) buffer.before = known.before;
  }
  if (!buffer.before || buffer.before == buffer.after || region.size > kLargestKeptResult) return;
  buffer.result = data_in(region.live);
  buffer.written = WrittenBytes(region.size);
  buffer.written.copy(0, region.written, 0, region.size);
}

}  // namespace

// Hashing a byte takes about a tenth of the time of a step.
void remember_launch(const Launch& screened) {
  constexpr uint64_t kFewSteps = 20'000;
  const Screen& screen = *screened.screen;
  if (screen.steps < kFewSteps || !may_take_shortcuts() || !screen.is_repeatable ||
      !screened.operation.holds_up_everything)
    return;
  auto& all = the<RememberedLaunches>().all;
  size_t bytes = 0;
  for (const Region* region : screen.buffers) bytes += region->size;
  if (bytes > 8 * screen.steps) return;
  if (all.size() >= kMostLaunches && all.count(key_of(screened.grid)) == 0) all.clear();
  const auto [entry, is_first] = all.try_emplace(key_of(screened.grid));
  RememberedLaunch& remembered = entry->second;
  if (!remembered.tries_next()) return;
  const std::vector<RememberedBuffer> last_time = std::exchange(remembered.buffers, {});
  for (Region* region : screen.buffers) {
    remembered.buffers.push_back({region, region->base(), region->marks->was_read});
    // Most launches are never repeated.
    if (!is_first || bytes < screen.steps / 2)
      note_state_after(remembered.buffers.back(), last_time);
  }
}

bool wants_to_remember(const Grid& grid) {
  const auto& all = the<RememberedLaunches>().all;
  const auto found = all.find(key_of(grid));
  return found != all.end() && found->second.tries_next() && grid.operation.holds_up_everything;
}

bool repeat_from_memory(const Grid& grid) {
  auto& all = the<RememberedLaunches>().all;
  const auto found = all.empty() ? all.end() : all.find(key_of(grid));
  // A launch that does not run leaves no record for other work to be checked against.
  if (found == all.end() || !grid.operation.holds_up_everything) return false;
  std::vector<RememberedBuffer>& buffers = found->second.buffers;
  if (!found->second.tries_next()) {
    ++found->second.misses;
    for (RememberedBuffer& buffer : buffers) buffer = {buffer.region, buffer.base, buffer.was_read};
    return false;
  }
  if (std::any_of(buffers.begin(), buffers.end(), [&](const RememberedBuffer& buffer) {
        return buffer.region->is_freed || buffer.region->base() != buffer.base ||
               !follows_all_users(*buffer.region, grid.finished_before);
      })) {
    all.erase(found);
    return false;
  }
  bool is_same = true;
  for (const RememberedBuffer& buffer : buffers) {
    const size_t now = fingerprint_of(*buffer.region);
    is_same = is_same && (buffer.is_up_to_date(now) || buffer.can_be_updated(now));
  }
  found->second.misses = is_same ? 0 : found->second.misses + 1;
  for (RememberedBuffer& buffer : buffers) {
    Region& region = *buffer.region;
    if (!is_same) {
      buffer = {&region, buffer.base, buffer.was_read, region.fingerprint};
    } else if (region.fingerprint != buffer.after) {
      std::memcpy(bytes_at(region.base()), buffer.result.data(), region.size);
      region.written.copy(0, buffer.written, 0, region.size);
      region.fingerprint = buffer.after;
    }
  }
  the<Shortcuts>().exact_repeats += is_same ? 1 : 0;
  return is_same;
}

}  // namespace warpup_emu
