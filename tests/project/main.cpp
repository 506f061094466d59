// The arguments are how many threads to launch, and how many of the 8 bytes to fill.

#include <cstdio>
#include <cstdlib>

#include "scale.h"

extern "C" void fill(void* bytes, int count);

int main(int argc, char** argv) {
  unsigned char* values;
  cudaMallocManaged(&values, 8);
  fill(values, argc > 2 ? std::atoi(argv[2]) : 8);
  set_factors(0, 2);
  scale(values, argc > 1 ? std::atoi(argv[1]) : 8);
  std::printf("total %d, side %d, launches %d\n", read_total(), side(), launches());
  return cudaFree(values);
}
