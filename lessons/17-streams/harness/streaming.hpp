// Rows that add vectors of any length in a fixed amount of memory. The host makes, adds and checks
// them a window at a time, and only the adding is timed.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "common/core/conclusions.hpp"
#include "common/jobs/add.hpp"

namespace warpup {

// `add` takes host vectors, and is called any number of times between the other two.
struct Pipeline {
  std::function<void(size_t chunk)> set_up;
  AddFunction add;
  std::function<void()> tear_down;
};

Row streamed_add(RowName name, const Pipeline& pipeline, const Memory& memory);

// The limits of a pipeline: its copies with nothing to wait for. `add` works on GPU vectors, and is
// only there to verify them.
enum class Copies { upload, both_ways };
Row bare_copies(RowName name, Copies copies, const AddFunction& add);

Row streamed_cpu_add(RowName name, const AddFunction& add);

Goal memory_does_not_grow();
Goal copies_overlap_kernels();

// The memory that the run took, and what a disk would have cost.
Conclusion footprint_of(const std::string& row);

}  // namespace warpup
