// The counters, traces and checked host buffers that warpup_emu/inspect.hpp offers to the lessons.

#include <algorithm>
#include <utility>

#include "emulator/runtime/hooks/access.hpp"

namespace warpup_emu {
namespace {

bool are_counts_kept = false;

struct Tracer {
  Trace trace;
  std::vector<const Region*> regions;
};

}  // namespace

void add_to_trace(const Launch& launch, const RegionAccess& touched) {
  auto& tracer = the<Tracer>();
  const Serial first_serial = launch.operation.first_serial;
  const auto launches = static_cast<uint32_t>(the<Counters>().launches.size());
  const Region& region = *touched.region;
  const auto buffer = static_cast<uint32_t>(
      std::find(tracer.regions.begin(), tracer.regions.end(), &region) - tracer.regions.begin());
  if (buffer == tracer.regions.size()) {
    tracer.regions.push_back(&region);
    // An `extern __shared__` array is often declared as one type and used as a smaller one.
    const bool is_as_declared = region.type.size != 0 && (region.space != Space::shared ||
                                                          region.type.size <= touched.bytes);
    tracer.trace.buffers.push_back({region.name.empty() ? cat("buffer ", buffer + 1) : region.name,
                                    region.size, is_as_declared ? region.type.size : touched.bytes,
                                    region.space == Space::shared});
  }
  tracer.trace.touches.push_back(
      {launches, launch.block.serial - first_serial, touched.stamp.thread,
       launch.block.barriers_passed, buffer, static_cast<uint32_t>(touched.offset),
       static_cast<uint32_t>(touched.bytes), !is_read(touched.stamp.access())});
}

void keep_counts() { are_counts_kept = true; }

bool wants_counts() { return are_counts_kept || counts_traffic || is_tracing; }

void start_trace() {
  the<Tracer>() = {};
  is_tracing = true;
}

Trace take_trace() {
  is_tracing = false;
  return std::move(the<Tracer>().trace);
}

Counters take_counters() { return std::exchange(the<Counters>(), {}); }

void count_traffic(bool on) { counts_traffic = on; }

bool has_unfinished_work() { return !host_has_waited_for_everything(); }

void pretend_to_be(const Card& card) { the<Card>() = card; }

int line_of(const Call& call) { return locate(call.site).line; }

void describe_buffer(const void* pointer, const std::string& name, size_t element_size,
                     const char* type_name) {
  if (Region* region = region_near(address_of(pointer))) {
    region->name = name;
    region->type = {element_size, type_name};
  }
}

void* allocate_host(size_t bytes) { return bytes_at(allocate(bytes, Space::host, 0).base()); }

void free_host(void* pointer) { release(*region_near(address_of(pointer)), 0); }

}  // namespace warpup_emu
