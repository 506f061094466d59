// Verifies rows on real hardware, and times those that are right.
#pragma once

#include <cstdint>
#include <vector>

#include "common/options.hpp"
#include "common/progress.hpp"
#include "common/results.hpp"

namespace warpup {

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
  void verify_at_size(Measurement& measurement) const;
  void time(Measurement& measurement) const;

  const std::vector<Row>& rows_;
  const Options& options_;
  Results& results_;
  Progress& progress_;
  const Row* current_ = nullptr;
  std::vector<const Row*> verified_;
  bool gpu_has_failed_ = false;
};

}  // namespace warpup
