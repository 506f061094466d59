#include "emulator/runtime/launch/traffic.hpp"

#include <algorithm>

namespace warpup_emu {

void Traffic::add(SiteId site, uint32_t thread, uintptr_t address, size_t bytes, bool is_shared) {
  constexpr uint16_t kVisitsSampled = 256;  // bounds the memory that a long loop takes
  constexpr size_t kWidestAccess = 16;
  SiteLog& log = logs_[site];
  if (!log.is_active) active_.push_back(&log);
  log.is_active = true;
  log.is_shared = is_shared;
  log.bytes = std::min(bytes, kWidestAccess);
  if (log.visits[thread] == kVisitsSampled) return;
  const size_t visit = log.visits[thread]++;
  auto& requests = log.by_warp[thread / kWarpSize];
  if (visit == requests.size()) requests.emplace_back();
  requests[visit].addresses[requests[visit].lanes++] = address;
}

void Traffic::count(const SiteLog& log, const Request& request, LaunchCounts& counts) {
  constexpr size_t kBanks = 32;
  const int shift = log.is_shared ? 2 : 5;  // a bank is 4 bytes wide, a sector 32
  units_.clear();
  for (uint32_t lane = 0; lane < request.lanes; ++lane) {
    const uintptr_t address = request.addresses[lane];
    for (uintptr_t unit = address >> shift; unit <= (address + log.bytes - 1) >> shift; ++unit) {
      if (units_.empty() || units_.back() != unit) units_.push_back(unit);
    }
  }
  if (!std::is_sorted(units_.begin(), units_.end())) std::sort(units_.begin(), units_.end());
  units_.erase(std::unique(units_.begin(), units_.end()), units_.end());
  if (!log.is_shared) {
    ++counts.global_requests;
    counts.sectors += units_.size();
    return;
  }
  std::array<size_t, kBanks> words_in_bank{};
  for (const uintptr_t word : units_) ++words_in_bank[word % kBanks];
  ++counts.shared_requests;
  counts.bank_conflicts += *std::max_element(words_in_bank.begin(), words_in_bank.end()) -
                           (units_.size() + kBanks - 1) / kBanks;
}

void Traffic::flush(LaunchCounts& counts) {
  for (SiteLog* log : active_) {
    for (auto& requests : log->by_warp) {
      for (const Request& request : requests) count(*log, request, counts);
      requests.clear();
    }
    log->visits.fill(0);
    log->is_active = false;
  }
  active_.clear();
}

}  // namespace warpup_emu
