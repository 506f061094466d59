// Rows that add vectors in managed memory.
#pragma once

#include "common/jobs/add.hpp"

namespace warpup {

// Reads from each page of a vector, in code that the emulator watches.
using ReadPages = void (*)(const float* vector, size_t n);

// If the vectors start on the host, the time includes the host's reading of the sum.
Row managed_add(RowName name, const AddFunction& add, ReadPages read_pages, Place start);

}  // namespace warpup
