// Rows in which the vectors of an add start on the host, in one kind of memory or another.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>

#include "common/jobs/add.hpp"
#include "common/jobs/vectors.hpp"

namespace warpup {

enum class Part { upload, kernel, download, all };

// One part of a round trip, or all three. The other parts run too, untimed, so that it can be
// verified. With no `memory`, the vectors are pageable.
Row trip(std::string name, const AddFunction& add, const std::optional<HostMemory>& memory,
         Part timed = Part::all);

// Allocates one vector and frees it.
Row allocation(std::string name, const HostMemory& memory);

// The kernel reads and writes pinned host memory, with no copy.
Row mapped_add(std::string name, const AddFunction& add);

// The vectors are managed. If they start on the host, the host's reading the sum is timed too.
// `read_pages` reads from each page of a vector, in code that the emulator watches.
using ReadPages = std::function<void(const float* vector, size_t n)>;
Row managed_add(std::string name, const AddFunction& add, const ReadPages& read_pages, Place start);

Goal copies_are_pinned();
Goal all_is_freed(const std::string& text);

}  // namespace warpup
