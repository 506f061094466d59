// The faults of one launch. They are held for a moment, because a cause (a missing barrier) is
// often noticed after its effect (a read of unset memory), and only the cause should be reported.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <utility>
#include <vector>

#include "emulator/runtime/report/access_faults.hpp"

namespace warpup_emu {

// A hook runs before the store that it announces, so whether the store changes anything shows only
// later.
class PendingWrite {
 public:
  // The next inspect_last_write() sets `changed` if the write has changed these bytes.
  void watch(uintptr_t address, size_t bytes, bool& changed);
  void inspect_last_write() {
    if (changed_ != nullptr) compare();
  }

 private:
  void compare();

  bool* changed_ = nullptr;
  uintptr_t address_ = 0;
  size_t bytes_ = 0;
  std::array<std::byte, 64> before_{};
};

class Findings {
 public:
  void add_conflict(const Stamp& earlier, const RegionAccess& later);
  void add_unset_read(const RegionAccess& read);
  void add_unset_read(const Fault& fault) { unset_reads_.try_emplace(fault.site, fault); }
  bool has_unset_read(SiteId site) const { return unset_reads_.count(site) != 0; }
  void keep_unset_reads(const std::set<uintptr_t>& instructions);

  bool is_first_overflow(SiteId site) { return overflow_sites_.insert(site).second; }
  void add_overflow(const Fault& fault) { overflows_.push_back(fault); }
  bool has_overflow() const { return !overflows_.empty(); }
  void drop_overflows() { overflows_.clear(); }

  void add_cause(const Fault& fault);  // a divergent barrier or a bad warp operation
  void add_early_return(Fault fault, Serial block);
  void add_fatal(Fault fault);
  void drop_fatal() { fatal_.reset(); }
  std::string fatal_message() const { return fatal_ ? fatal_->message : ""; }
  SiteId fatal_site() const { return fatal_ ? fatal_->site : 0; }

  // For `if (!flag) flag = true`: the thread has just read what it now writes.
  void add_write_after_read(SiteId read_at, const RegionAccess& write);
  // Call this before memory can change again. It finds out what the last write stored.
  void inspect_last_write() {
    pending_write_.inspect_last_write();
    if (flag_to_inspect_ != nullptr) inspect_flag_write();
  }

  // Adds a note about this launch to each report. That helps if the kernel is launched in several
  // places.
  void name_launch(Note note) { launch_ = std::move(note); }
  void report_all();
  // For a launch that goes on: reports the errors that nothing later could excuse.
  void report_certain(bool has_read_unset);
  bool has_unset_reads() const { return !unset_reads_.empty(); }

  // Whether the screen has found anything that is certain to be an error.
  bool has_errors() const { return !causes_.empty() || !overflows_.empty(); }
  // Takes another worker's warning, if that is the one that a single worker would have given.
  void take_early_return_of(const Findings& other);

 private:
  struct Conflict {
    Stamp earlier;
    RegionAccess later;
    bool values_differ;
    size_t number;  // in the order in which they were found
  };

  // The writes at one site that each follow a read of the same place by the same thread.
  struct FlagWrites {
    SiteId read_at;
    Range last_write;
    uint64_t writes = 0, value = 0;
    bool has_one_value = true;
  };

  void inspect_flag_write();
  bool only_sets_a_flag(const Stamp& read, const Stamp& write) const;
  bool may_only_set_a_flag(const Stamp& write) const;
  void report_conflicts(bool only_certain);
  void report_effects();
  void report_with_launch(Fault fault) const;

  PendingWrite pending_write_;
  std::map<SiteId, FlagWrites> flag_writes_;
  FlagWrites* flag_to_inspect_ = nullptr;

  std::map<std::pair<SiteId, SiteId>, Conflict> conflicts_;
  std::map<SiteId, Fault> unset_reads_;
  std::set<SiteId> overflow_sites_;
  std::vector<Fault> overflows_;
  std::vector<Fault> causes_;
  std::optional<Fault> early_return_, fatal_;
  std::optional<Note> launch_;
  Serial early_return_block_ = 0;
  bool early_return_did_harm_ = false;
};

}  // namespace warpup_emu
