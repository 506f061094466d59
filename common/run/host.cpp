#include "common/run/host.hpp"

#include <omp.h>

#include <algorithm>
#include <cstdlib>

namespace warpup {

int cpu_threads() {
  static const int threads = std::getenv("OMP_NUM_THREADS") != nullptr
                                 ? omp_get_max_threads()
                                 : std::min(omp_get_max_threads(), threads_in_quota());
  return threads;
}

std::vector<int> doubling_up_to(int most) {
  std::vector<int> counts;
  for (int count = 1; count < most; count *= 2) counts.push_back(count);
  counts.push_back(most);
  return counts;
}

}  // namespace warpup
