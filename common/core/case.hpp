// A case is one size of a job's problem, such as a vector of 1,025 floats or a 33 × 65 matrix.
#pragma once

#include <any>
#include <cmath>
#include <cstdint>
#include <string>
#include <vector>

#include "support/text.hpp"

namespace warpup {

enum class Place { cpu, gpu };

// Memory that a run needs. The rows of a table share their buffers, so of several footprints with
// the same `kind`, only the largest counts.
struct Footprint {
  std::string kind;  // such as "pinned"
  Place place;
  double bytes;
};

struct Case {
  uint64_t n = 0;         // the elements in the first input
  std::string name = {};  // such as "33 × 65"; it is empty if n says it all
  std::any shape = {};    // the job's own description of the size
  std::string type = "float";
  size_t element_bytes = sizeof(float);

  double bytes = 0;  // that a run has to read and write, for GB/s
  double flops = 0;  // the floating-point operations that it needs, for GFLOP/s
  std::vector<Footprint> memory = {};
  std::string key = {};  // two cases with the same key have the same buffers

  // The kit varies these.
  uint64_t seed = 1;
  bool is_timed = false;  // a job may use other data for a timed run than for a check
  unsigned misalignment =
      0;          // each value above 0 shifts the buffers off their alignment differently
  int cores = 0;  // of the emulator's pretend CPU, if it should not have its usual four

  std::string size() const { return name.empty() ? "n = " + with_commas(n) : name; }
  // Speeds at different sizes are compared by this.
  double work() const { return flops > 0 ? flops : static_cast<double>(n); }
};

// The shape of a case of a Job<Shape>.
template <class Shape>
const Shape& shape_of(const Case& inputs) {
  return std::any_cast<const Shape&>(inputs.shape);
}

// The side of a square of about n elements.
inline size_t side_of(uint64_t n) { return static_cast<size_t>(std::sqrt(static_cast<double>(n))); }

// A shape's name: dimensions(33, 1065) is "33 × 1,065".
template <class... Sizes>
std::string dimensions(uint64_t first, Sizes... others) {
  return cat(with_commas(first), (" × " + with_commas(others))...);
}

}  // namespace warpup
