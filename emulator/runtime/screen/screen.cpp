// The start and the end of a try, and its first use of each buffer.

#include "emulator/runtime/screen/screen.hpp"

#include <algorithm>
#include <chrono>
#include <map>
#include <thread>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/streams/buffer_order.hpp"

namespace warpup_emu {
namespace {

struct Screens {
  uint32_t count = 0;
  uint64_t next_tick = 1;
  std::map<const void*, int> shared_shifts;  // by kernel
};

void set_cell_width(Region& region, int shift) {
  Marks& marks = *region.marks;
  const size_t size = region.is_dynamic_shared ? kOptInSharedBytes : region.size;
  marks.shift = shift;
  marks.reads = LazyPages(((size >> shift) + 1) * sizeof(Mark));
  marks.writes = LazyPages(((size >> shift) + 1) * sizeof(Mark));
  marks.reads.as<Mark>();
  marks.writes.as<Mark>();
}

// Returns false if the try has used the buffer already.
bool add_buffer(Region& region, Screen& screen) {
  if (!region.marks) region.marks = std::make_unique<Marks>();
  Marks& marks = *region.marks;
  if (std::exchange(marks.screen, screen.number) == screen.number) return false;
  screen.buffers.push_back(&region);
  // From here on, several workers may ask for these at once.
  region.written.words();
  for (LazyPages* pages : {&marks.saved_pages, &marks.used_pages}) {
    if (pages->bytes() == 0)
      *pages = LazyPages((region.size / kMarkedPageBytes + 1) * sizeof(uint32_t));
    pages->as<uint32_t>();
  }
  return true;
}

void choose_marks(Region& region, size_t bytes, bool writes, Launch& launch) {
  Marks& marks = *region.marks;
  marks.needs_footprint =
      !launch.operation.holds_up_everything || !follows_all_users(region, launch.finished_before);
  marks.is_marked =
      writes || marks.needs_footprint ||
      std::count(marks.updated_by.begin(), marks.updated_by.end(), launch.screen->kernel) != 0;
  marks.was_read = !marks.is_marked;
  marks.was_written = false;
  if (marks.is_marked && marks.shift < 0) marks.wanted_shift = std::min(__builtin_ctzll(bytes), 4);
  if (marks.is_marked && marks.shift != marks.wanted_shift)
    set_cell_width(region, marks.wanted_shift);
  if (!launch.finished_before.covers(region.queued_allocation))
    give_up_screen(Setback::needs_full_checks);
}

void open_global(Region& region, uintptr_t address, size_t bytes, bool writes, Launch& launch) {
  const RuntimeLock lock;
  if (add_buffer(region, *launch.screen)) choose_marks(region, bytes, writes, launch);
  const Marks& marks = *region.marks;
  Mark* writers = marks.is_marked && marks.shift == 2 ? marks.writes.as<Mark>() : nullptr;
  kernel_windows().open(
      address,
      {region.base(), marks.is_marked ? 0 : region.live.end(), 0, 0, {}, writers, {}, &region});
}

}  // namespace

Screen::Screen(const Launch& launch, bool is_in_order)
    : kernel(reinterpret_cast<const void*>(launch.grid.run)),
      number(++the<Screens>().count),
      first_tick(the<Screens>().next_tick),
      shared_shift(the<Screens>().shared_shifts.try_emplace(kernel, 2).first->second),
      keeps_order(is_in_order) {}

bool can_screen() {
  return the<Screens>().next_tick < uint64_t{1} << (63 - kTickShift) &&
         the<Screens>().count < UINT32_MAX / 2;
}

void hand_in(Launch& launch) {
  const RuntimeLock lock;
  Screen& screen = *launch.screen;
  screen.snapshot.take_over(launch.snapshot);
  screen.footprint.take_over(launch.footprint);
  screen.steps += launch.steps();
  screen.warnings.take_early_return_of(launch.findings);
  the<Screens>().next_tick =
      std::max(the<Screens>().next_tick, launch.block.first_tick + launch.ordering.now() + 1);
}

void note_results(const Screen& screen, Launch& launch) {
  launch.findings.take_early_return_of(screen.warnings);
  for (Region* region : screen.buffers) {
    if (!launch.checks_bounds_only) begin_use(*region, launch.operation, launch.finished_before);
    if (!region->marks->was_written) continue;
    region->last_written = launch.operation.first_serial;
    region->fingerprint.reset();
    launch.written.push_back(region);
  }
}

void save_whole_buffer(Region& region, Launch& launch) {
  {
    const RuntimeLock lock;
    if (add_buffer(region, *launch.screen)) region.marks->was_written = true;
  }
  launch.snapshot.save(region, 0, region.size, launch.screen->number);
}

void wait_for_turn(Launch& launch) {
  Screen& screen = *launch.screen;
  launch.block.has_its_turn = true;
  if (!screen.turns.are_needed) screen.turns.are_needed = true;
  if (screen.turns.is_turn_of(launch.worker)) return;
  const auto start = std::chrono::steady_clock::now();
  for (uint64_t tries = 0; !screen.turns.is_turn_of(launch.worker); ++tries) {
    constexpr uint64_t kQuickTries = 1000;
    if (screen.setback != Setback::none) abandon_launch(cudaErrorUnknown);
    if (tries > kQuickTries) std::this_thread::yield();
  }
  launch.time_waited += std::chrono::steady_clock::now() - start;
}

void ask_for_narrower_cells(Region& region, int shift) {
  const RuntimeLock lock;
  int& wanted = region.space == Space::shared
                    ? the<Screens>().shared_shifts[running->screen->kernel]
                    : region.marks->wanted_shift;
  wanted = std::min(wanted, shift);
  give_up_screen(Setback::needs_more_marks);
}

void ask_for_marks(Region& region) {
  const RuntimeLock lock;
  region.marks->updated_by.push_back(running->screen->kernel);
  give_up_screen(Setback::needs_more_marks);
}

void open_shared(Region& region, Launch& launch, uintptr_t caller) {
  if (region.owner != launch.block.number) give_to_block(region, launch, caller);
  if (!region.marks) region.marks = std::make_unique<Marks>();
  Marks& marks = *region.marks;
  if (marks.shift != launch.screen->shared_shift)
    set_cell_width(region, launch.screen->shared_shift);
  kernel_windows().open(
      region.base(),
      {region.base(), 0, 0, marks.shift == 2 ? region.live.end() : 0, marks.reads.as<Mark>(),
       marks.shift == 2 ? marks.writes.as<Mark>() : nullptr, region.written.words(), &region});
}

void screen_access(GpuThread& thread, uintptr_t address, size_t bytes, Access access,
                   uintptr_t caller) {
  Region* region = buffer_for_kernel(thread, address, bytes, access, caller);
  if (region == nullptr) return;
  if (region->space == Space::shared) {
    open_shared(*region, *running, caller);
  } else {
    open_global(*region, address, bytes, !is_read(access), *running);
  }
  screen_access(thread, *region, address, bytes, access, caller);
}

void give_up_screen(Setback setback) {
  running->screen->give_up(setback);
  abandon_launch(cudaErrorUnknown);
}

void need_block_order() {
  Screen* screen = context.gpu_thread != nullptr ? running->screen : nullptr;
  if (screen != nullptr && !screen->keep_order()) give_up_screen(Setback::needs_order);
}

void need_full_checks() {
  if (context.gpu_thread != nullptr && running->screen != nullptr)
    give_up_screen(Setback::needs_full_checks);
}

}  // namespace warpup_emu
