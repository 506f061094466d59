// Verifies a row on small, awkward sizes. The same code serves the emulator, a CPU and a GPU.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "common/core/row.hpp"

namespace warpup {

// A prime, whose count of blocks is no power of two.
constexpr uint64_t kLargestSmallSize = 4099;

// More than 1,024 blocks of 1,024 threads cover, or of 256 threads that load 16 bytes each.
constexpr uint64_t kOverAMillion = 1'100'009;

// The sizes around a warp and a block, for each of the row's types and alignments, on exact and on
// ordinary data.
std::vector<Case> awkward_cases(const Row& row, uint64_t seed);

// Those that the emulator runs after them.
std::vector<Case> last_cases(const Row& row, uint64_t seed);

// "n = 1,025", or the row's own way of saying it.
std::string describe_size(const Row& row, const Case& inputs);

// What else sets the case apart, to go before a failure: "for int, ". Often empty.
std::string describe_case(const Case& inputs);

// Called around each run, to let the emulator count. By default nothing happens.
struct Watcher {
  std::function<void()> before = [] {};
  std::function<void()> after = [] {};
};

// Poisons the output, runs, and verifies, `runs` times over.
Outcome run_and_verify(const Row& row, Trial& trial, int runs, const Watcher& watcher = {});

// "right for multiples of 256 only", from which sizes were right. Empty if there is no pattern.
std::string describe_sizes(std::vector<std::pair<uint64_t, bool>> was_right);

// The first failure among the cases, with the pattern over all of them. `verify` may stop early by
// throwing.
Outcome verify_cases(const std::vector<Case>& cases,
                     const std::function<Outcome(const Case&)>& verify);

}  // namespace warpup
