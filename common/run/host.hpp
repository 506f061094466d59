// How many threads the CPU rows use.
#pragma once

#include <vector>

#include "support/machine.hpp"

namespace warpup {

// How many threads can run at once: OpenMP's default, within any container's quota.
int cpu_threads();

// 1, 2, 4 and so on, ending with `most`.
std::vector<int> doubling_up_to(int most);

}  // namespace warpup
