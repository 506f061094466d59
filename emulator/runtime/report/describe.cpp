#include "emulator/runtime/report/describe.hpp"

#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {
namespace {

std::string describe_index(uint64_t index, dim3 shape) {
  if (shape.y == 1 && shape.z == 1) return cat(index);
  const std::string x_and_y = cat("(", index % shape.x, ", ", index / shape.x % shape.y);
  return shape.z == 1 ? x_and_y + ")" : cat(x_and_y, ", ", index / shape.x / shape.y, ")");
}

// This is so when an `extern __shared__ double` array is used for floats, for example.
bool is_used_as_smaller_type(const Region& region, size_t access_bytes) {
  return region.type.name != nullptr && access_bytes > 1 && access_bytes < region.type.size;
}

size_t element_size(const Region& region, size_t access_bytes) {
  if (region.type.size != 0 && !is_used_as_smaller_type(region, access_bytes))
    return region.type.size;
  return access_bytes == 0 || access_bytes > 16 ? 1 : access_bytes;
}

const char* noun_for(const Region& region) {
  if (region.is_array) return "CUDA array";
  switch (region.space) {
    case Space::shared: return "shared array";
    case Space::constant: return "__constant__ array";
    case Space::managed: return "managed buffer";
    case Space::pinned: return "pinned buffer";
    default: return region.is_variable ? "__device__ array" : "buffer";
  }
}

bool is_one_variable(const Region& region) {
  return region.is_variable && region.size == region.type.size;
}

}  // namespace

std::string describe_shape(dim3 shape) {
  return shape.y == 1 && shape.z == 1 ? cat(shape.x) : cat(shape.x, " x ", shape.y, " x ", shape.z);
}

std::string describe_actor(const Stamp& stamp) {
  const Operation& operation = operation_of(stamp.serial);
  if (!operation.is_kernel) return operation.name;
  return cat("thread ", describe_index(stamp.thread, operation.block), " of block ",
             describe_index(stamp.serial - operation.first_serial, operation.grid));
}

std::string describe_region(const Region& region, size_t access_bytes) {
  if (is_one_variable(region))
    return cat(region.space == Space::shared ? "the shared variable `" : "the GPU variable `",
               region.name, "`");
  const size_t size = element_size(region, access_bytes);
  const bool is_whole = region.size % size == 0;
  const size_t count = is_whole ? region.size / size : region.size;
  const char* unit = !is_whole || size == 1                                    ? "byte"
                     : region.type.name != nullptr && size == region.type.size ? region.type.name
                                                                               : "element";
  if (count != 1 && std::string_view(unit) == "half") unit = "halve";
  return cat(region.name.empty() ? "" : "`" + region.name + "`, ", "a ", noun_for(region), " of ",
             count, " ", unit, count == 1 ? "" : "s");
}

std::string describe_place(const Region& region, long long offset, size_t access_bytes) {
  if (is_one_variable(region) && offset == 0) return describe_region(region);
  const auto size = static_cast<long long>(element_size(region, access_bytes));
  const long long first = offset >= 0 ? offset / size : (offset - size + 1) / size;
  const auto count = static_cast<long long>(access_bytes) / size;
  const std::string elements =
      count > 1 ? cat("elements ", first, " to ", first + count - 1) : cat("element ", first);
  return cat(elements, " of ", describe_region(region, access_bytes));
}

std::vector<Note> region_notes(const Region& region) {
  std::vector<Note> notes;
  if (region.is_freed) notes.push_back({region.freed_at, "it was freed here"});
  if (region.is_variable && region.space != Space::shared) return notes;
  notes.push_back({region.allocated_at,
                   region.is_variable ? "it is declared here" : "the buffer was allocated here"});
  if (region.has_size_of_pointer)
    notes.back().text += ", where `sizeof` gives the size of a pointer and not of the data";
  return notes;
}

}  // namespace warpup_emu
