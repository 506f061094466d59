// An exercise for tests/fixtures/cpu that is still to do.

#include <cstddef>

void add(const float*, const float*, float*, size_t) {}
