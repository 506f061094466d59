// The C++ form of the profiler annotations. With no profiler attached, they do nothing.
#pragma once

#include <string>

#include "nvToolsExt.h"

#define NVTX3_FUNC_RANGE()
#define NVTX3_FUNC_RANGE_IN(domain)

namespace nvtx3 {

struct rgb {
  constexpr rgb(uint8_t, uint8_t, uint8_t) {}
};

template <class Domain = void>
struct scoped_range_in {
  template <class... Attributes>
  explicit scoped_range_in(const Attributes&...) {}
};
using scoped_range = scoped_range_in<>;

template <class... Attributes>
void mark(const Attributes&...) {}

}  // namespace nvtx3
