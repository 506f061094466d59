#include "common/jobs/add_verifier.hpp"

#include <cmath>
#include <cstring>

#include "common/core/buffer.hpp"
#include "common/core/inputs.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

// One addition rounds the same way on every CPU and GPU, so there is no tolerance.
bool is_right(uint64_t seed, uint64_t index, float value) {
  const AddInputs inputs = add_inputs(seed, index);
  return value == inputs.a + inputs.b;
}

}  // namespace

void AddVerifier::take(const float* values, size_t count) {
  uint64_t mismatches = 0;
#pragma omp parallel for reduction(+ : mismatches) if (count > kWorthThreads)
  for (size_t i = 0; i < count; ++i) mismatches += is_right(seed_, seen_ + i, values[i]) ? 0 : 1;
  for (size_t i = 0; mismatches > 0 && i < count; ++i) {
    if (!is_right(seed_, seen_ + i, values[i])) note_mismatch(seen_ + i, values[i]);
  }
  seen_ += count;
}

void AddVerifier::note_mismatch(uint64_t index, float value) {
  if (is_poison(&value, sizeof value)) {
    if (unwritten_++ == 0) first_unwritten_ = index;
    last_unwritten_ = index;
  } else if (wrong_++ == 0) {
    first_wrong_ = index;
    first_wrong_value_ = value;
  }
}

std::string AddVerifier::describe_gaps() const {
  const std::string all = counted(seen_, "element");
  const bool is_one_run = last_unwritten_ - first_unwritten_ + 1 == unwritten_;
  if (unwritten_ == 1)
    return cat("element ", with_commas(first_unwritten_), " of ", all, " was never written");
  if (is_one_run && last_unwritten_ + 1 == seen_)
    return cat("only the first ", with_commas(first_unwritten_), " of ", all, " were written");
  if (is_one_run)
    return cat("elements ", with_commas(first_unwritten_), " to ", with_commas(last_unwritten_),
               " of ", with_commas(seen_), " were never written");
  return cat(with_commas(unwritten_), " of ", all, " were never written, the first being element ",
             with_commas(first_unwritten_));
}

std::string AddVerifier::describe_wrong_values() const {
  const auto [a, b] = add_inputs(seed_, first_wrong_);
  const float got = first_wrong_value_;
  float before = 0;
  std::memset(&before, kPoison, sizeof before);
  const bool adds_to_output = got == before + (a + b) || got == before + a + b;
  const char* likeness = got == a       ? ", which is a[i] alone"
                         : got == b     ? ", which is b[i] alone"
                         : got == a + a ? ", which is a[i] + a[i]"
                         : got == b + b ? ", which is b[i] + b[i]"
                         : adds_to_output
                             ? ", which is a[i] + b[i] plus what the output held before"
                             : "";
  return cat(with_commas(wrong_), " of ", counted(seen_, "element"), wrong_ == 1 ? " is" : " are",
             " wrong: element ", with_commas(first_wrong_), " should be ", exact_number(a + b, 8),
             " but is ", exact_number(got, 8), likeness);
}

Outcome AddVerifier::outcome() const {
  if (wrong_ > 0) return {Outcome::wrong, describe_wrong_values()};
  if (unwritten_ == 0) return {};
  if (unwritten_ == seen_) return {Outcome::untouched, "nothing was written to the output"};
  return {Outcome::wrong, describe_gaps()};
}

}  // namespace warpup
