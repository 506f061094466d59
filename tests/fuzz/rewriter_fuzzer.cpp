// For libFuzzer; scripts/fuzz.sh builds and runs it.

#include <cstdint>
#include <cstdlib>

#include "tests/fuzz/rewriter_properties.hpp"

extern "C" int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  if (!rewriter_properties_hold({reinterpret_cast<const char*>(data), size})) std::abort();
  return 0;
}
