#include "emulator/runtime/screen/footprint.hpp"

#include <algorithm>

#include "emulator/runtime/hooks/access.hpp"

namespace warpup_emu {
namespace {

struct UsedRun {
  Region* region;
  size_t offset, end;
  Access access;
};

void add_runs_of_page(Region& region, size_t page, Mark oldest, std::vector<UsedRun>& runs) {
  const Marks& marks = *region.marks;
  const Mark *writers = marks.writes.as<Mark>(), *readers = marks.reads.as<Mark>();
  const size_t width = size_t{1} << marks.shift;
  const size_t end = std::min((page + 1) * kMarkedPageBytes, region.size);
  for (size_t offset = page * kMarkedPageBytes; offset < end; offset += width) {
    const bool is_written = writers[offset >> marks.shift] >= oldest;
    const Mark reader = readers[offset >> marks.shift];
    if (!is_written && reader < oldest) continue;
    // A read beside an atomic clashes with all that a write would.
    const Mark kinds = reader & (kIsRead | kIsAtomic);
    const Access access = is_written || kinds == (kIsRead | kIsAtomic) ? Access::write
                          : kinds == kIsAtomic                         ? Access::counting_atomic
                                                                       : Access::read;
    if (runs.empty() || runs.back().region != &region || runs.back().end != offset ||
        runs.back().access != access)
      runs.push_back({&region, offset, offset, access});
    runs.back().end += width;
  }
}

}  // namespace

void Footprint::take_over(Footprint& other) {
  pages_.insert(pages_.end(), other.pages_.begin(), other.pages_.end());
  other.pages_.clear();
}

bool Footprint::record(const Grid& grid, Mark oldest) {
  constexpr size_t kRunsInAPage = 16;  // With more, shadow memory would be smaller.
  std::sort(pages_.begin(), pages_.end());
  pages_.erase(std::unique(pages_.begin(), pages_.end()), pages_.end());
  std::vector<UsedRun> runs;
  for (const auto& [region, page] : pages_) {
    add_runs_of_page(*region, page, oldest, runs);
    if (runs.size() > kRunsInAPage * pages_.size()) return false;
  }
  for (const UsedRun& run : runs) {
    if (find_unfinished(*run.region, run.offset, run.end - run.offset, !is_read(run.access),
                        grid.finished_before) != nullptr)
      return false;
  }
  const Operation& operation = grid.operation;
  for (const UsedRun& run : runs) {
    if (operation.holds_up_everything) break;
    run.region->runs.record(run.offset, run.end - run.offset,
                            make_stamp(operation.first_serial, 0, operation.site, 0, run.access),
                            grid.finished_before);
  }
  return true;
}

}  // namespace warpup_emu
