#include "emulator/runtime/checks/ordering.hpp"

#include <algorithm>

namespace warpup_emu {

void Ordering::begin_block(Serial serial, uint32_t threads) {
  if (block_uses_fences_ || block_has_acquired_) threads_.clear();
  threads_.resize(threads);
  serial_ = serial;
  clock_ = barrier_time_ = grid_barrier_time_;
  block_uses_fences_ = block_has_acquired_ = has_new_fences_ = false;
  warps_ = {};
  block_fences_.reset();
  block_acquired_.clear();
}

void Ordering::merge(AcquiredSet& into, const AcquiredSet& from) {
  for (const Acquired& added : from) {
    const auto known = std::find_if(
        into.begin(), into.end(), [&](const Acquired& other) { return other.flag == added.flag; });
    if (known == into.end()) {
      into.push_back(added);
    } else {
      known->releases = std::max(known->releases, added.releases);
    }
  }
}

void Ordering::collect_fences(uint32_t first_thread, uint32_t end_thread) {
  if (!has_new_fences_) return;
  auto fences = std::make_shared<BlockFences>(block_fences_ ? *block_fences_ : BlockFences{});
  fences->times.resize(threads_.size());
  for (uint32_t thread = first_thread; thread < std::min<size_t>(end_thread, threads_.size());
       ++thread) {
    const Fence& fence = threads_[thread].fences[1];
    fences->times[thread] = fence.time;
    fences->barrier_time = std::max(fences->barrier_time, fence.barrier_time);
  }
  block_fences_ = std::move(fences);
}

void Ordering::barrier() {
  barrier_time_ = ++clock_;
  collect_fences(0, static_cast<uint32_t>(threads_.size()));
  has_new_fences_ = false;
  if (!block_has_acquired_) return;
  for (Thread& thread : threads_) {
    merge(block_acquired_, thread.acquired);
    thread.acquired.clear();
  }
}

void Ordering::sync_lanes(uint32_t warp, uint32_t lanes, bool is_whole_warp) {
  ++clock_;
  collect_fences(warp * kWarpSize, (warp + 1) * kWarpSize);
  if (is_whole_warp) {
    warps_[warp].sync_time = clock_;
    return;
  }
  auto& times = warps_[warp].pair_times;
  if (!times) times = std::make_unique<PairTimes>();
  std::array<uint32_t, kWarpSize> joined{};
  for_each_lane(lanes, [&](uint32_t lane) {
    for (uint32_t other = 0; other < kWarpSize; ++other)
      joined[other] = std::max(joined[other], (*times)[lane][other]);
    joined[lane] = clock_;
  });
  for_each_lane(lanes, [&](uint32_t lane) { (*times)[lane] = joined; });
}

void Ordering::share_acquired(uint32_t warp, uint32_t lanes) {
  if (!block_has_acquired_) return;
  AcquiredSet all;
  for_each_lane(lanes,
                [&](uint32_t lane) { merge(all, threads_[warp * kWarpSize + lane].acquired); });
  for_each_lane(lanes, [&](uint32_t lane) { threads_[warp * kWarpSize + lane].acquired = all; });
}

void Ordering::fence(uint32_t thread, bool whole_device) {
  auto& fences = threads_[thread].fences;
  fences[0] = {++clock_, barrier_time_, warps_[thread / kWarpSize].sync_time};
  if (whole_device) fences[1] = fences[0];
  block_uses_fences_ = true;
  has_new_fences_ |= whole_device;
}

void Ordering::release(uint32_t thread, uintptr_t address) {
  if (!has_fenced(thread) && !block_fences_) return;
  Release release{thread, clock_, threads_[thread].fences, block_fences_,
                  threads_[thread].acquired};
  merge(release.acquired, block_acquired_);
  Flag& flag = flags_[address];
  flag.by_block[serial_].push_back(flag.releases.size());
  flag.releases.push_back(std::move(release));
}

// The reader needs no fence of its own, because NVIDIA's own sample of a one-launch sum has none.
void Ordering::acquire(uint32_t thread, uintptr_t address) {
  if (flags_.empty()) return;
  const auto flag = flags_.find(address);
  if (flag == flags_.end()) return;
  merge(threads_[thread].acquired, {{&flag->second, flag->second.releases.size()}});
  block_has_acquired_ = true;
}

bool Ordering::publishes(const Release& release, const Stamp& earlier) const {
  const Fence& fence = release.fences[earlier.serial == serial_ ? 0 : 1];
  if (earlier.thread == release.thread) {
    const bool is_the_flag =
        is_atomic(earlier.access()) || earlier.access() == Access::published_write;
    if (earlier.time < fence.time || (is_the_flag && earlier.time <= release.time)) return true;
  }
  if (earlier.time < fence.barrier_time) return true;
  if (earlier.thread / kWarpSize == release.thread / kWarpSize && earlier.time < fence.warp_time)
    return true;
  const auto& others = release.block_fences;
  return others && earlier.time < std::max(others->barrier_time, others->times[earlier.thread]);
}

bool Ordering::was_acquired(const Stamp& earlier, uint32_t thread) const {
  if (!block_has_acquired_) return false;
  AcquiredSet to_visit = block_acquired_;
  merge(to_visit, threads_[thread].acquired);
  std::unordered_map<const Flag*, size_t>
      followed;  // how many of each flag's releases were visited
  while (!to_visit.empty()) {
    for (const Acquired& acquired : to_visit) {
      const auto block = acquired.flag->by_block.find(earlier.serial);
      if (block == acquired.flag->by_block.end()) continue;
      const auto covers = [&](size_t i) {
        return i < acquired.releases && publishes(acquired.flag->releases[i], earlier);
      };
      if (std::any_of(block->second.rbegin(), block->second.rend(), covers)) return true;
    }
    AcquiredSet next;
    for (const Acquired& acquired : to_visit) {
      for (size_t& i = followed[acquired.flag]; i < acquired.releases; ++i)
        merge(next, acquired.flag->releases[i].acquired);
    }
    to_visit = std::move(next);
  }
  return false;
}

}  // namespace warpup_emu
