// Verifies a row on small, awkward sizes. The same code serves the emulator, a CPU and a GPU.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <utility>
#include <vector>

#include "common/core/row.hpp"

namespace warpup {

std::vector<Case> seeded(std::vector<Case> cases, uint64_t seed);

// What sets the case apart besides its size, to go before a failure: "for int, ". It is often
// empty.
std::string describe_case(const Row& row, const Case& inputs);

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
Outcome verify_cases(const Row& row, const std::vector<Case>& cases,
                     const std::function<Outcome(const Case&)>& verify);

}  // namespace warpup
