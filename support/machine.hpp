// Facts about the CPU and its memory, within any container's limits.
#pragma once

#include <cstdint>
#include <string>

namespace warpup {

// `root` stands for / in these, for tests.
std::string cpu_name(const std::string& root = "");
uint64_t largest_cache_bytes(const std::string& root = "");

struct FreeMemory {
  uint64_t bytes;
  bool is_container_limit;
};
FreeMemory free_host_memory(const std::string& root = "");
uint64_t total_host_memory(const std::string& root = "");

// How many threads a container's share of the CPU keeps busy, or a huge number if it has no limit.
int threads_in_quota();
// The same, but no more than the cores that this process may run on.
int usable_cores();

}  // namespace warpup
