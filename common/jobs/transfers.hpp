// Rows in which the vectors of an add start on the host, in one kind of memory or another.
#pragma once

#include <cstddef>
#include <string>

#include "common/jobs/add.hpp"

namespace warpup {

// The memory of a student's allocate_vector and free_vector, which has to be the host's.
Memory your_memory(float* (*allocate_vector)(size_t), void (*free_vector)(float*));

// Times one part of a round trip to the GPU, or all three.
Row trip(RowName name, const AddFunction& add, const Memory& memory, Part timed = Part::all);

// Allocates one vector and frees it.
Row allocation(RowName name, const Memory& memory);

Goal copies_are_pinned();
Goal all_is_freed(const std::string& text);

}  // namespace warpup
