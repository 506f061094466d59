#include "common/run/verification.hpp"

#include <algorithm>

#include "common/run/device.hpp"
#include "support/text.hpp"

namespace warpup {

std::vector<Case> seeded(std::vector<Case> cases, uint64_t seed) {
  for (Case& inputs : cases) inputs.seed = seed;
  return cases;
}

std::string describe_case(const Row& row, const Case& inputs) {
  return cat(inputs.type == row.types[0] ? "" : cat("for ", inputs.type, ", "),
             inputs.cores == 0 ? "" : cat("on a CPU with ", inputs.cores, " cores, "),
             inputs.misalignment == 0 ? "" : "with pointers that are not multiples of 16, ");
}

Outcome run_and_verify(const Row& row, Trial& trial, int runs, const Watcher& watcher) {
  Outcome outcome;
  for (int run = 0; run < runs && outcome.kind == Outcome::right; ++run) {
    trial.poison();
    watcher.before();
    trial.run();
    if (row.place == Place::gpu) device::wait();
    watcher.after();
    if (row.place == Place::gpu) device::check_launches();
    outcome = trial.verify();
    if (run > 0 && outcome.kind != Outcome::right)
      outcome = {Outcome::wrong, "the first run is right, but on the second " + outcome.pattern};
  }
  return outcome;
}

std::string describe_sizes(std::vector<std::pair<uint64_t, bool>> was_right) {
  std::sort(was_right.begin(), was_right.end());
  const auto is_right_when = [&](auto condition) {
    return std::all_of(was_right.begin(), was_right.end(), [&](const auto& size) {
      return size.first == 0 || size.second == condition(size.first);
    });
  };
  if (is_right_when([](uint64_t) { return false; })) return "";
  if (is_right_when([](uint64_t) { return true; }))
    return was_right.front().second ? "" : "it is wrong for n = 0 only";
  for (const uint64_t unit : {256, 4, 2}) {
    if (is_right_when([unit](uint64_t n) { return n % unit == 0; }))
      return cat("it is right for ", unit == 2 ? "even sizes" : cat("multiples of ", unit),
                 " only");
  }
  const uint64_t largest = std::find_if(was_right.rbegin(), was_right.rend(), [](const auto& size) {
                             return size.second;
                           })->first;
  if (largest > 1 && is_right_when([&](uint64_t n) { return n <= largest; }))
    return cat("it is right for the sizes up to ", with_commas(largest));
  return "";
}

Outcome verify_cases(const Row& row, const std::vector<Case>& cases,
                     const std::function<Outcome(const Case&)>& verify) {
  Outcome failure;
  std::vector<std::pair<uint64_t, bool>> was_right;
  bool did_something = false;
  for (const Case& inputs : cases) {
    const bool is_plain =
        inputs.name.empty() && !inputs.is_timed && describe_case(row, inputs).empty();
    // Only the small sizes add to a pattern, and wrong code may take very long on a large one.
    if (failure.kind != Outcome::right && (!is_plain || inputs.n > kLargestSmallSize)) break;
    const Outcome outcome = verify(inputs);
    if (is_plain) was_right.emplace_back(inputs.n, outcome.kind == Outcome::right);
    did_something |= inputs.n > 0 && outcome.kind != Outcome::untouched && !outcome.needed_no_work;
    if (outcome.kind == Outcome::right || failure.kind != Outcome::right) continue;
    failure = outcome;
    failure.pattern = describe_case(row, inputs) +
                      (outcome.kind == Outcome::untouched ? cat("for ", inputs.size(), ", ") : "") +
                      outcome.pattern;
  }
  if (failure.kind == Outcome::right || failure.kind == Outcome::unfinished) return failure;
  // An output that is never touched is a gap still to fill. One that is touched only sometimes is a
  // bug.
  if (!did_something) return {Outcome::untouched, "nothing is written to the output yet"};
  const std::string sizes = describe_sizes(was_right);
  return {Outcome::wrong, failure.pattern + (sizes.empty() ? "" : "; " + sizes)};
}

}  // namespace warpup
