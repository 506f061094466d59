// The faults of one launch. They are held until it ends, because a cause (a missing barrier) is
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

// A hook runs before its store, so whether a write changes anything shows only later.
class PendingWrite {
 public:
  // Sets `changed` by the time of settle() if the write changes the bytes.
  void watch(uintptr_t address, size_t bytes, bool& changed);
  void settle() {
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
  void add_conflict(const Stamp& earlier, const Touched& later);
  void add_unset_read(const Touched& read);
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
  void add_write_after_look(SiteId look, const Touched& write);
  // Before memory can change again, looks at what the last write stored.
  void settle() {
    pending_write_.settle();
    if (unsettled_mark_ != nullptr) settle_mark();
  }

  // For a kernel with several launches, where the mistake may be in one of those.
  void name_launch(Note note) { launch_ = std::move(note); }
  void report_all();

 private:
  struct Conflict {
    Stamp earlier;
    Touched later;
    bool values_differ;
  };

  // The writes of one site that each follow a look.
  struct Mark {
    SiteId look;
    Range last_write;
    uint64_t writes = 0, value = 0;
    bool has_one_value = true;
  };

  void settle_mark();
  bool only_sets_a_mark(const Stamp& read, const Stamp& write) const;
  void report_effects();
  void tell(Fault fault) const;

  PendingWrite pending_write_;
  std::map<SiteId, Mark> marks_;
  Mark* unsettled_mark_ = nullptr;

  std::map<std::pair<SiteId, SiteId>, Conflict> conflicts_;
  std::map<SiteId, Fault> unset_reads_;
  std::set<SiteId> overflow_sites_;
  std::vector<Fault> overflows_;
  std::map<SiteId, Fault> causes_;
  std::optional<Fault> early_return_, fatal_;
  std::optional<Note> launch_;
  Serial early_return_block_ = 0;
  bool early_return_did_harm_ = false;
};

}  // namespace warpup_emu
