// The checker's side of large_sizes.hpp.

#include <sys/resource.h>

#include <algorithm>

#include "common/run/device.hpp"
#include "common/run/emulation.hpp"
#include "common/run/host.hpp"
#include "common/run/large_sizes.hpp"
#include "common/run/on_emulator/watching.hpp"
#include "common/run/shortage.hpp"
#include "common/run/verification.hpp"
#include "support/text.hpp"

namespace warpup::emulation {
namespace {

// An array on the stack must fail here even if this shell happens to allow an unusually large one.
void limit_stack_as_usual() {
  constexpr rlim_t kUsualBytes = rlim_t{8} << 20;
  rlimit limit{};
  if (getrlimit(RLIMIT_STACK, &limit) != 0 || limit.rlim_cur <= kUsualBytes) return;
  limit.rlim_cur = kUsualBytes;
  setrlimit(RLIMIT_STACK, &limit);
}

Outcome run_once(const Row& row, const Case& inputs, double host_steps_for_an_element) {
  constexpr double kSpareSteps = 1e8;
  const double host_steps = kSpareSteps + host_steps_for_an_element * inputs.work();
  warpup_emu::Counters counters;
  return run_watched(row, inputs, 1, counters, [&] {
    warpup_emu::expect_work(static_cast<uint64_t>(inputs.work()),
                            static_cast<uint64_t>(host_steps));
  });
}

// The host's code may take several times the steps that it takes for an element of a small case.
double allowed_host_steps(const Row& row, uint64_t seed) {
  constexpr double kMostGrowth = 4, kFewest = 16;
  const std::vector<Case> cases = seeded(row.checking.small, seed);
  const Case& small = *std::max_element(
      cases.begin(), cases.end(), [](const Case& a, const Case& b) { return a.work() < b.work(); });
  announce(row, small);
  run_once(row, small, 1000);
  return kFewest + kMostGrowth * static_cast<double>(warpup_emu::host_steps_taken()) / small.work();
}

// A sample can only confirm that code is right. Anything else may be due to the blocks left out.
bool is_right_in_a_sample(const Row& row, const Case& inputs, double host_steps) {
  const auto experiment = [&] {
    warpup_emu::run_only(row.checking.sample);
    const bool is_right = run_once(row, inputs, host_steps).kind == Outcome::right;
    return Finding{is_right ? Finding::success : Finding::failure};
  };
  return try_in_a_copy(experiment).kind == Finding::success;
}

Outcome verify_large_cases(const Row& row, uint64_t n, uint64_t seed) {
  const double host_steps = allowed_host_steps(row, seed);
  const std::vector<Case> cases = large_cases(row, n, seed);
  for (const Case& inputs : cases) {
    announce(row, inputs);
    if (n > row.checking.sampled_above && is_right_in_a_sample(row, inputs, host_steps)) continue;
    const Outcome outcome = run_once(row, inputs, host_steps);
    if (outcome.kind == Outcome::right) continue;
    const std::string size = outcome.kind == Outcome::wrong ? "" : cat("for ", inputs.size(), ", ");
    return {Outcome::wrong,
            cat(describe_case(row, inputs), size, outcome.pattern, "; it is right at small sizes")};
  }
  return {Outcome::right, cases.front().size()};
}

}  // namespace

void start_checking_bounds_only() {
  constexpr double kUsableShare = 0.8;  // the checked code's own vectors need some too
  warpup_emu::check_bounds_only(
      static_cast<size_t>(kUsableShare * static_cast<double>(free_host_memory().bytes)));
}

void check_large(const Row& row, uint64_t n, uint64_t seed) {
  start_openmp_threads();
  discard_printed_output();  // a line for each element would be gigabytes
  watch(send_report);
  warpup_emu::pretend_to_be(row.checking.card);
  limit_stack_as_usual();
  start_checking_bounds_only();
  Outcome outcome;
  try {
    outcome = verify_large_cases(row, n, seed);
  } catch (const FaultFound&) {
    return;
  } catch (const device::Failure& failure) {
    outcome = {Outcome::wrong, failure.what()};
  }
  send({"outcome", std::to_string(outcome.kind), outcome.pattern, std::to_string(n)});
}

}  // namespace warpup::emulation
