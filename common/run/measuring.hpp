// Verifies rows on real hardware, and times those that are right.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "common/core/results.hpp"
#include "common/run/last_resort.hpp"
#include "common/run/options.hpp"
#include "common/run/watchdog.hpp"
#include "common/view/progress.hpp"

namespace warpup {

struct Patience {
  uint64_t always_quick;  // no smaller size is tried
  double seconds;         // for one run
};

// Climbs to n by tens, and stops at a size from which the next step would take too long.
uint64_t size_within(const Row& row, uint64_t n, Patience patience,
                     const std::function<Case(uint64_t)>& inputs_at, Watchdog* watchdog = nullptr);

class Bench {
 public:
  Bench(const std::vector<Row>& rows, const Options& options, Results& results, Progress& progress)
      : rows_(rows), options_(options), results_(results), progress_(progress) {}

  // Adds a Measurement of each row that has this type, in the order of the rows.
  void measure(uint64_t n, Type type);

  // The row that is running, for a report from a crash.
  const Row* current_row() const { return current_; }

 private:
  std::string excuse_for(const Row& row) const;
  Case case_for(const Measurement& measurement, uint64_t n, bool is_exact) const;
  void verify_awkward_sizes(Measurement& measurement);
  void verify_at_size(Measurement& measurement);
  void time(Measurement& measurement);

  const std::vector<Row>& rows_;
  const Options& options_;
  Results& results_;
  Progress& progress_;
  const Row* current_ = nullptr;
  std::vector<const Row*> verified_;
  bool gpu_has_failed_ = false;
  Watchdog watchdog_{LastResort::end};
};

}  // namespace warpup
