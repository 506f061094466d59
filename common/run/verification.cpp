#include "common/run/verification.hpp"

#include <algorithm>

#include "common/core/device.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

// The first is the one whose failures are easiest to picture.
std::vector<uint64_t> awkward_sizes(const Row& row) {
  std::vector<uint64_t> sizes = {1025, 0,   1,   30,  31,   33,
                                 100,  255, 256, 257, 1024, kLargestSmallSize};
  if (row.large_check > 0) sizes.push_back(row.large_check);
  return sizes;
}

}  // namespace

std::vector<Case> awkward_cases(const Row& row, uint64_t seed) {
  std::vector<Case> cases = row.own_cases;
  for (Case& inputs : cases) inputs.seed = seed;
  if (!cases.empty()) return cases;
  for (const Type type : row.types) {
    for (const uint64_t n : awkward_sizes(row)) {
      if (n <= kLargestSmallSize || type == Type::float32) cases.push_back({n, type, seed});
    }
    if (row.has_inexact_data) cases.push_back({kLargestSmallSize, type, seed, false});
    for (unsigned misalignment = 1; row.takes_any_alignment && misalignment <= 5; ++misalignment) {
      for (const uint64_t n : {1, 2, 7, 1026}) cases.push_back({n, type, seed, true, misalignment});
    }
  }
  for (Case& inputs : cases) inputs.tree_depth = row.tree_depth ? row.tree_depth(inputs.n) : 0;
  return cases;
}

std::vector<Case> last_cases(const Row& row, uint64_t seed) {
  if (!row.is_yours) return {};
  std::vector<Case> cases = row.last_cases;
  for (Case& inputs : cases) inputs.seed = seed;
  return cases;
}

std::string describe_size(const Row& row, const Case& inputs) {
  if (row.shape) return row.shape(inputs);
  return cat(
      "n = ", with_commas(inputs.n), inputs.cores != 0 ? cat(" on ", inputs.cores, " cores") : "",
      inputs.variant != 0 && row.name_variant ? ", " + row.name_variant(inputs.variant) : "");
}

std::string describe_case(const Case& inputs) {
  return cat(inputs.type == Type::float32 ? "" : cat("for ", name_of(inputs.type), ", "),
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

Outcome verify_cases(const std::vector<Case>& cases,
                     const std::function<Outcome(const Case&)>& verify) {
  Outcome failure;
  std::vector<std::pair<uint64_t, bool>> was_right;
  bool did_something = false;
  for (const Case& inputs : cases) {
    const bool is_plain = inputs.type == Type::float32 && inputs.is_exact &&
                          inputs.misalignment == 0 && inputs.columns == 0;
    // Only the small sizes add to a pattern, and wrong code may take very long on a large one.
    if (failure.kind != Outcome::right && (!is_plain || inputs.n > kLargestSmallSize)) break;
    const Outcome outcome = verify(inputs);
    if (is_plain) was_right.emplace_back(inputs.n, outcome.kind == Outcome::right);
    did_something |= inputs.n > 0 && outcome.kind != Outcome::untouched;
    if (outcome.kind == Outcome::right || failure.kind != Outcome::right) continue;
    failure = outcome;
    failure.pattern =
        describe_case(inputs) +
        (outcome.kind == Outcome::untouched ? cat("for n = ", with_commas(inputs.n), ", ") : "") +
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
