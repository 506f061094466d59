// Shuffles, votes and __syncwarp. A lane waits until every unfinished lane in its mask has made the
// same call, with the same mask.

#include <algorithm>
#include <cstdio>

#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/screen/screen.hpp"

namespace warpup_emu {
namespace {

std::string hex_mask(uint32_t mask) {
  std::array<char, 11> text{};
  std::snprintf(text.data(), text.size(), "0x%08x", mask);
  return text.data();
}

// The threads of one warp.
class Lanes {
 public:
  Lanes(Block& block, uint32_t warp) : block_(block), warp_(warp) {}

  WarpRequest& request(uint32_t lane) const { return *thread(lane).request; }
  GpuThread& thread(uint32_t lane) const { return block_.threads[warp_ * kWarpSize + lane]; }

  template <class Matches>
  uint32_t select(uint32_t among, Matches matches) const {
    uint32_t selected = 0;
    for_each_lane(among, [&](uint32_t lane) { selected |= matches(lane) ? 1U << lane : 0; });
    return selected;
  }

  void wake(uint32_t lanes) const {
    block_.waiting_lanes[warp_] &= ~lanes;
    for_each_lane(lanes, [&](uint32_t lane) {
      thread(lane).state = GpuThread::State::running;
      block_.ready.push_back(&thread(lane));
    });
  }

 private:
  Block& block_;
  uint32_t warp_;
};

void compute_results(const Lanes& lanes, uint32_t members, WarpOperation operation) {
  const uint32_t yes =
      operation == WarpOperation::ballot
          ? lanes.select(members, [&](uint32_t lane) { return lanes.request(lane).value != 0; })
          : 0;
  for_each_lane(members, [&](uint32_t lane) {
    WarpRequest& request = lanes.request(lane);
    if (operation == WarpOperation::shuffle) {
      request.source_is_absent = (members >> request.source_lane & 1) == 0;
      if (!request.source_is_absent) request.result = lanes.request(request.source_lane).value;
    } else if (operation == WarpOperation::match) {
      request.result = lanes.select(
          members, [&](uint32_t other) { return lanes.request(other).value == request.value; });
    } else {
      request.result = yes;
    }
  });
}

void try_to_complete(Launch& launch, uint32_t warp, const WarpRequest& request) {
  Block& block = launch.block;
  const Lanes lanes(block, warp);
  const uint32_t members = request.mask & block.live_lanes[warp];
  if (request.operation == WarpOperation::active_mask ||
      request.operation == WarpOperation::whole_warp || (members & ~block.waiting_lanes[warp]) != 0)
    return;
  const auto agrees = [&](uint32_t lane) {
    return lanes.request(lane).mask == request.mask &&
           lanes.request(lane).operation == request.operation;
  };
  if (lanes.select(members, agrees) != members) return;

  compute_results(lanes, members, request.operation);
  if (request.operation == WarpOperation::sync)
    launch.ordering.sync_lanes(warp, members, members == block.live_lanes[warp]);
  if (request.operation == WarpOperation::shuffle) ++launch.counts.shuffles;
  launch.ordering.share_acquired(warp, members);
  lanes.wake(members);
}

uint64_t take_part(WarpRequest& request, uintptr_t caller) {
  GpuThread& thread = current_thread(caller);
  thread.waiting_at = site_at(caller).id;
  if ((request.mask >> thread.lane() & 1) == 0) {
    fail_launch(cudaErrorIllegalInstruction,
                {"bad-warp-op", thread.waiting_at,
                 cat(running->who(thread), " is lane ", thread.lane(), ", which its own mask ",
                     hex_mask(request.mask), " leaves out"),
                 "the mask has one bit for each lane that makes the call; 0xffffffff names the "
                 "whole warp"});
  }
  thread.request = &request;
  thread.state = GpuThread::State::in_warp_operation;
  running->block.waiting_lanes[thread.warp()] |= 1U << thread.lane();
  try_to_complete(*running, thread.warp(), request);
  suspend(thread);
  thread.request = nullptr;
  return request.result;
}

unsigned ask_warp(WarpOperation operation, unsigned mask, uint64_t value, uintptr_t caller) {
  WarpRequest request{operation, mask, value};
  return static_cast<unsigned>(take_part(request, caller));
}

}  // namespace

void wake_lanes(Block& block, uint32_t warp, uint32_t lanes) { Lanes(block, warp).wake(lanes); }

void retry_warp_operations(Launch& launch, uint32_t warp) {
  for_each_lane(launch.block.waiting_lanes[warp], [&](uint32_t lane) {
    if ((launch.block.waiting_lanes[warp] >> lane & 1) != 0)
      try_to_complete(launch, warp, Lanes(launch.block, warp).request(lane));
  });
}

// Answers __activemask(). The active lanes are those that wait at the same call when no lane can
// run any further.
bool answer_active_masks(Launch& launch) {
  for (uint32_t warp = 0; warp < launch.block.waiting_lanes.size(); ++warp) {
    const Lanes lanes(launch.block, warp);
    const uint32_t asking = lanes.select(launch.block.waiting_lanes[warp], [&](uint32_t lane) {
      return lanes.request(lane).operation == WarpOperation::active_mask;
    });
    if (asking == 0) continue;
    // Sites are numbered in the order in which they are first reached. The lanes at the earliest
    // site go first, because they may still catch up with the others.
    SiteId earliest = ~SiteId{0};
    for_each_lane(asking, [&](uint32_t lane) {
      earliest = std::min(earliest, lanes.thread(lane).waiting_at);
    });
    const uint32_t together = lanes.select(
        asking, [&](uint32_t lane) { return lanes.thread(lane).waiting_at == earliest; });
    // With several workers, the numbers of the sites are a matter of chance.
    if (together != asking && launch.screen != nullptr && !launch.screen->keep_order())
      launch.screen->give_up(Setback::needs_order);
    for_each_lane(together, [&](uint32_t lane) { lanes.request(lane).result = together; });
    lanes.wake(together);
    return true;
  }
  return false;
}

Fault warp_deadlock_fault(const Launch& launch) {
  const auto& threads = launch.block.threads;
  const GpuThread* waiter = threads.data();
  while (waiter->state != GpuThread::State::in_warp_operation) ++waiter;
  const WarpRequest& request = *waiter->request;
  if (request.operation == WarpOperation::whole_warp) return broken_warp_fault(launch, *waiter);
  const GpuThread* missing = waiter;
  for_each_lane(request.mask & launch.block.live_lanes[waiter->warp()], [&](uint32_t lane) {
    const GpuThread& other = threads[waiter->warp() * kWarpSize + lane];
    const bool came = other.state == waiter->state && other.request->mask == request.mask &&
                      other.request->operation == request.operation;
    if (!came && missing == waiter) missing = &other;
  });
  return {"bad-warp-op",
          waiter->waiting_at,
          cat(launch.who(*waiter), " names lane ", missing->lane(), " in its mask ",
              hex_mask(request.mask), ", but that lane never makes the same call"),
          "every lane in the mask must make the call, with the same mask; move the call out of the "
          "`if`, or compute the mask with __ballot_sync before it",
          {{missing->waiting_at, cat("lane ", missing->lane(), " waits here instead")}}};
}

unsigned lane_id() { return current_thread(WARPUP_CALLER).lane(); }

unsigned active_mask() { return ask_warp(WarpOperation::active_mask, ~0U, 0, WARPUP_CALLER); }

void sync_warp(unsigned mask) { ask_warp(WarpOperation::sync, mask, 0, WARPUP_CALLER); }

unsigned ballot(unsigned mask, bool vote) {
  return ask_warp(WarpOperation::ballot, mask, vote ? 1 : 0, WARPUP_CALLER);
}

unsigned match_any(unsigned mask, uint64_t bits) {
  return ask_warp(WarpOperation::match, mask, bits, WARPUP_CALLER);
}

uint64_t shuffle(unsigned mask, uint64_t bits, unsigned source_lane, int width, size_t size,
                 NumberKind kind) {
  const GpuThread& thread = current_thread(WARPUP_CALLER);
  if (width < 1 || width > static_cast<int>(kWarpSize) || (width & (width - 1)) != 0) {
    fail_launch(cudaErrorIllegalInstruction,
                {"bad-warp-op", site_at(WARPUP_CALLER).id,
                 cat(running->who(thread), " shuffles with a width of ", width),
                 "the width must be 1, 2, 4, 8, 16 or 32"});
  }
  WarpRequest request{WarpOperation::shuffle, mask, bits, source_lane % kWarpSize};
  take_part(request, WARPUP_CALLER);
  if (!request.source_is_absent) return request.result;
  return running->absent_lanes.value_for(*running, thread, request.source_lane, size, kind);
}

}  // namespace warpup_emu
