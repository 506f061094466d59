// Facts about the CPU and its memory.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace warpup {

// `root` stands for / in these, for tests.
std::string cpu_name(const std::string& root = "");
uint64_t largest_cache_bytes(const std::string& root = "");

struct FreeMemory {
  uint64_t bytes;
  bool is_container_limit;
};
FreeMemory free_host_memory(const std::string& root = "");

// How many threads can run at once: OpenMP's default, within any container's quota.
int cpu_threads();

// 1, 2, 4 and so on, ending with `most`.
std::vector<int> doubling_up_to(int most);

}  // namespace warpup
