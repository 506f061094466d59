#include "emulator/runtime/streams/runs.hpp"

#include <algorithm>

#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {
namespace {

void add_reader(Stamp& latest, Stamp& distant, const Stamp& stamp, const FinishedWork& finished) {
  if (latest.serial != stamp.serial && !finished.covers(latest.serial)) distant = latest;
  latest = stamp;
}

}  // namespace

void Runs::forget_if_host_has_waited() {
  if (!is_in_host_function() && finished_for_host().first_unfinished() > newest_) runs_.clear();
}

void Runs::split_at(size_t offset) {
  const auto after = runs_.lower_bound(offset);
  if (after == runs_.begin()) return;
  Run& run = std::prev(after)->second;
  if (run.end <= offset) return;
  runs_.emplace_hint(after, offset, run);
  run.end = offset;
}

void Runs::record(size_t offset, size_t bytes, const Stamp& stamp, const FinishedWork& finished) {
  forget_if_host_has_waited();
  newest_ = stamp.serial;
  const size_t end = offset + bytes;
  split_at(offset);
  split_at(end);
  if (is_write(stamp.access())) {
    runs_.erase(runs_.lower_bound(offset), runs_.lower_bound(end));
    runs_.emplace(offset, Run{end, stamp, {}, {}});
    return;
  }
  for (auto next = runs_.lower_bound(offset); offset < end; offset = (next++)->second.end) {
    if (next == runs_.end() || next->first > offset) {
      const size_t gap_end = next == runs_.end() ? end : std::min(end, next->first);
      next = runs_.emplace_hint(next, offset, Run{gap_end, {}, {}, {}});
    }
    add_reader(next->second.latest, next->second.distant, stamp, finished);
  }
}

const Stamp* Runs::find_unfinished(size_t offset, size_t bytes, bool writes,
                                   const FinishedWork& finished) const {
  auto at = runs_.upper_bound(offset);
  if (at != runs_.begin() && std::prev(at)->second.end > offset) --at;
  for (; at != runs_.end() && at->first < offset + bytes; ++at) {
    for (const Stamp* stamp : {&at->second.write, &at->second.latest, &at->second.distant}) {
      if ((writes || !is_read(stamp->access())) && !finished.covers(stamp->serial)) return stamp;
    }
  }
  return nullptr;
}

void Runs::move_to(Shadow& shadow, const FinishedWork& finished) {
  if (finished.first_unfinished() > newest_) return;
  for (const auto& [offset, run] : runs_) {
    const size_t bytes = run.end - offset;
    shadow.fit(offset, bytes);
    shadow.has_writes |= run.write.serial != 0;
    shadow.has_latest |= run.latest.serial != 0;
    for (size_t cell = shadow.first_cell(offset); cell < shadow.end_cell(offset, bytes); ++cell) {
      if (run.write.serial != 0 && shadow.write(cell).serial < run.write.serial)
        shadow.write(cell) = run.write;
      for (Stamp reader : {run.distant, run.latest}) {
        if (reader.serial == 0) continue;
        if (reader.serial > shadow.latest(cell).serial) std::swap(reader, shadow.latest(cell));
        if (finished.covers(reader.serial)) continue;
        shadow.distant(cell) = reader;
        shadow.has_distant = true;
      }
    }
  }
  runs_.clear();
}

}  // namespace warpup_emu
