// Runs an add on more elements than 32 bits can count. The vectors are only addresses, and only a
// sample of the threads runs, so it takes a moment and next to no memory.

#include "lessons/06-grid/harness/wide_indices.hpp"

#include "common/run/device.hpp"
#include "common/run/on_emulator/watching.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

using emulation::Finding;

// A sixteenth of 2^32. Sampled threads land in it, and a stride that wraps around is this small.
constexpr uint64_t kElementsBeyond = (uint64_t{1} << 28) + 1;

Finding add_past(int bits, const AddFunction& add) {
  constexpr uint64_t kHostSteps = 2'000'000;  // enough for a loop over a hundred thousand launches
  constexpr double kMostRepeats = 4;
  const uint64_t limit = uint64_t{1} << bits, n = limit + kElementsBeyond;
  const auto vector = [n](const char* name) {
    return static_cast<float*>(warpup_emu::reserve(name, n * sizeof(float)));
  };
  const float* a = vector("a");
  const float* b = vector("b");
  float* sum = vector("sum");

  emulation::start_checking_bounds_only();
  warpup_emu::run_only(warpup_emu::Sample::threads);
  warpup_emu::expect_work(n, kHostSteps);
  add(a, b, sum, n);
  device::wait();

  const std::vector<warpup_emu::Reach> reaches = warpup_emu::take_reaches();
  for (const warpup_emu::Reach& reach : reaches) {
    if (reach.end <= limit * sizeof(float))
      return {Finding::failure, cat("the threads that were tried use no element of `", reach.name,
                                    "` past 2^", bits)};
  }
  const double repeats = reaches.front().estimated_bytes / static_cast<double>(n * sizeof(float));
  if (repeats > kMostRepeats)
    return {Finding::failure,
            cat("each element is read about ", static_cast<uint64_t>(repeats), " times")};
  return {Finding::success};
}

Judgment judge_wide_indices(const AddFunction& add) {
  for (const int bits : {31, 32}) {
    const Finding finding = emulation::try_in_a_copy([&] { return add_past(bits, add); });
    if (finding.kind == Finding::success) continue;
    return {false, cat("n = ", with_commas((uint64_t{1} << bits) + kElementsBeyond),
                       finding.kind == Finding::unknown ? " could not be tried: " : " fails: ",
                       finding.text)};
  }
  return {true, "a sample of the threads ran past 2^31 and past 2^32 elements"};
}

}  // namespace

Goal indices_have_64_bits(const AddFunction& add) {
  const auto judge = [add](const Evidence& run) {
    // Until the work is shared, even one thread would take minutes at such a size.
    if (!many_blocks_share_the_work().judge(run).is_met ||
        !each_element_is_written_once().judge(run).is_met)
      return Judgment{false, "this is tried once the other goals are met"};
    return judge_wide_indices(add);
  };
  return Goal{"use 64-bit indices, for vectors of billions of elements", judge}.optional();
}

}  // namespace warpup
