#include "emulator/runtime/report/findings.hpp"

#include <algorithm>
#include <cstring>
#include <tuple>
#include <utility>

#include "emulator/runtime/checks/ordering.hpp"
#include "emulator/runtime/libraries/explain.hpp"
#include "emulator/runtime/report/describe.hpp"
#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {
namespace {

// `old = *p; ... atomicCAS(p, old, ...)` and `if (v > *p) atomicMax(p, v)` are right as they are.
bool is_read_before_own_atomic(const Stamp& read, const Stamp& atomic) {
  return is_read(read.access()) && atomic.access() == Access::other_atomic &&
         site_by_id(read.site).precedes_own_atomic;
}

}  // namespace

void PendingWrite::watch(uintptr_t address, size_t bytes, bool& changed) {
  changed_ = &changed;
  address_ = address;
  bytes_ = std::min(bytes, before_.size());
  std::memcpy(before_.data(), bytes_at(address), bytes_);
}

void PendingWrite::compare() {
  if (std::memcmp(before_.data(), bytes_at(address_), bytes_) != 0) *changed_ = true;
  changed_ = nullptr;
}

void Findings::add_conflict(const Stamp& earlier, const RegionAccess& later) {
  const bool both_write = is_write(earlier.access()) && is_write(later.stamp.access());
  Conflict& conflict = conflicts_
                           .try_emplace({later.stamp.site, earlier.site},
                                        Conflict{earlier, later, !both_write, conflicts_.size()})
                           .first->second;
  if (!conflict.values_differ)
    pending_write_.watch(later.region->base() + later.offset, later.bytes, conflict.values_differ);
}

void Findings::add_write_after_read(SiteId read_at, const RegionAccess& write) {
  FlagWrites& flag =
      flag_writes_.try_emplace(write.stamp.site, FlagWrites{read_at, {}}).first->second;
  flag.last_write = {write.region->base() + write.offset, std::min(write.bytes, sizeof(uint64_t))};
  if (flag.has_one_value) flag_to_inspect_ = &flag;
}

void Findings::inspect_flag_write() {
  FlagWrites& flag = *std::exchange(flag_to_inspect_, nullptr);
  uint64_t stored = 0;
  std::memcpy(&stored, bytes_at(flag.last_write.begin), flag.last_write.size);
  flag.has_one_value = flag.writes++ == 0 || flag.value == stored;
  flag.value = stored;
}

// A breadth-first search marks what it finds with `if (level[v] == unseen) level[v] = current`: the
// write always stores the same value, and not every reader makes it. A single write proves nothing
// about its value, unless that is a flag's 0 or 1.
bool Findings::only_sets_a_flag(const Stamp& read, const Stamp& write) const {
  const auto found = flag_writes_.find(write.site);
  if (!is_read(read.access()) || found == flag_writes_.end() || !found->second.has_one_value)
    return false;
  const FlagWrites& flag = found->second;
  const auto is_skipped_by = [&](SiteId read_at) {
    return site_by_id(read_at).visits > site_by_id(write.site).visits;
  };
  if (flag.writes == 1) return flag.value <= 1 && is_skipped_by(flag.read_at);
  return is_skipped_by(flag.read_at) || is_skipped_by(read.site);
}

void Findings::add_unset_read(const RegionAccess& read) {
  if (early_return_block_ == read.stamp.serial && read.region->space == Space::shared)
    early_return_did_harm_ = true;
  if (!has_unset_read(read.stamp.site))
    unset_reads_.emplace(read.stamp.site, unset_fault(read, read.region->first_written_at));
}

void Findings::keep_unset_reads(const std::set<uintptr_t>& instructions) {
  for (auto read = unset_reads_.begin(); read != unset_reads_.end();) {
    const bool is_kept = instructions.count(site_by_id(read->first).frames.front()) != 0;
    read = is_kept ? std::next(read) : unset_reads_.erase(read);
  }
}

void Findings::add_cause(const Fault& fault) {
  const auto is_here = [&](const Fault& known) { return known.site == fault.site; };
  if (std::none_of(causes_.begin(), causes_.end(), is_here)) causes_.push_back(fault);
}

void Findings::take_early_return_of(const Findings& other) {
  if (other.early_return_ && other.early_return_block_ > early_return_block_)
    add_early_return(*other.early_return_, other.early_return_block_);
}

void Findings::add_early_return(Fault fault, Serial block) {
  if (!early_return_did_harm_) early_return_ = std::move(fault);
  early_return_block_ = block;
}

void Findings::add_fatal(Fault fault) { fatal_ = std::move(fault); }

void Findings::report_with_launch(Fault fault) const {
  const auto names_the_launch = [&](const Note& note) { return note.site == launch_->site; };
  if (launch_ && std::none_of(fault.notes.begin(), fault.notes.end(), names_the_launch))
    fault.notes.push_back(*launch_);
  explain_library_fault(fault);
  report(fault);
}

bool Findings::may_only_set_a_flag(const Stamp& write) const {
  const auto found = flag_writes_.find(write.site);
  return found != flag_writes_.end() && found->second.has_one_value;
}

void Findings::report_conflicts(bool only_certain) {
  // For an update such as `*sum += x`, the race between two writes explains more than the one with
  // the read, so it comes first.
  std::vector<const Conflict*> conflicts;
  for (const auto& [sites, conflict] : conflicts_) conflicts.push_back(&conflict);
  const auto urgency = [](const Conflict* c) {
    return !c->values_differ                                                    ? 0
           : is_write(c->earlier.access()) && is_write(c->later.stamp.access()) ? 2
                                                                                : 1;
  };
  const auto order = [&](const Conflict* c) {
    return std::tuple(-urgency(c), site_by_id(c->later.stamp.site).rank, c->number);
  };
  std::sort(conflicts.begin(), conflicts.end(),
            [&](const Conflict* a, const Conflict* b) { return order(a) < order(b); });

  for (const Conflict* conflict : conflicts) {
    const auto& [earlier, later, values_differ, number] = *conflict;
    if (only_certain &&
        (!values_differ || may_only_set_a_flag(earlier) || may_only_set_a_flag(later.stamp) ||
         earlier.access() == Access::other_atomic || later.stamp.access() == Access::other_atomic))
      continue;
    if (&operation_of(earlier.serial) != &operation_of(later.stamp.serial)) {
      Fault fault = unordered_fault(describe_actor(later.stamp), later.stamp.site,
                                    !is_read(later.stamp.access()), place_of(later), earlier);
      fault.notes.push_back({operation_of(later.stamp.serial).site,
                             "this kernel was launched here, in another stream"});
      fault.is_error = values_differ;
      report_with_launch(fault);
    } else if (!is_read_before_own_atomic(earlier, later.stamp) &&
               !is_read_before_own_atomic(later.stamp, earlier)) {
      const bool sets_a_flag =
          only_sets_a_flag(earlier, later.stamp) || only_sets_a_flag(later.stamp, earlier);
      report_with_launch(race_fault(earlier, later, values_differ && !sets_a_flag));
    }
  }
}

void Findings::report_effects() {
  report_conflicts(false);
  // After any error, unset memory is more likely its effect than a second mistake.
  if (the<ReportState>().errors > 0) return;
  for (const auto& [site, fault] : unset_reads_) report_with_launch(fault);
  // One overflow often leads to the next.
  if (unset_reads_.empty() && !overflows_.empty()) report_with_launch(overflows_.front());
}

void Findings::report_certain(bool has_read_unset) {
  for (const Fault& cause : causes_) report_with_launch(cause);
  if (causes_.empty()) report_conflicts(true);
  if (the<ReportState>().errors == 0 && !has_read_unset && !overflows_.empty())
    report_with_launch(overflows_.front());
}

void Findings::report_all() {
  inspect_last_write();
  if (early_return_ && early_return_did_harm_ && !unset_reads_.empty() &&
      !early_return_->is_error) {
    const Fault& read = unset_reads_.begin()->second;
    early_return_->is_error = true;
    early_return_->notes.push_back({read.site, "then " + read.message});
  }
  if (early_return_) report_with_launch(*early_return_);
  for (const Fault& cause : causes_) report_with_launch(cause);
  if (causes_.empty()) report_effects();
  // An index that has overflowed is bound to be out of range.
  if (fatal_ && (overflows_.empty() || the<ReportState>().errors == 0)) report_with_launch(*fatal_);
}

}  // namespace warpup_emu
