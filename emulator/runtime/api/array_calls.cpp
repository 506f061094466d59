// The calls that allocate, free and copy CUDA arrays.

#include <set>

#include "emulator/runtime/api/arrays.hpp"
#include "emulator/runtime/api/copy.hpp"
#include "emulator/runtime/streams/capture.hpp"

namespace warpup_emu {
namespace {

struct Arrays {
  std::set<cudaArray_const_t> live;
};

cudaError_t allocate_array(const ApiCall& call, cudaArray_t* result, cudaArray array) {
  constexpr size_t kLongestRow = 131072, kMostRows = 65536, kMostSlices = 16384;
  if (call.device_has_failed() || capture_forbids_allocation(call) ||
      !check_format(call, array.format))
    return call.status();
  const auto [width, height, depth] = array.extent;
  const bool lacks_rows = height == 0 && depth != 0 && (array.flags & cudaArrayLayered) == 0;
  const bool is_odd_cube =
      (array.flags & cudaArrayCubemap) != 0 && (width != height || depth == 0 || depth % 6 != 0);
  if (width == 0 || width > kLongestRow || height > kMostRows || depth > kMostSlices ||
      lacks_rows || is_odd_cube) {
    return call.fail(cudaErrorInvalidValue, "bad-argument",
                     cat(call.name(), " cannot make an array of ", width, " x ", height, " x ",
                         depth, " elements"),
                     "an array's sizes count elements and not bytes; the width is from 1 to "
                     "131,072, and a cubemap is square with a depth of 6");
  }
  Region& region =
      allocate(array.pitched().pitch * array.rows() * array.slices(), Space::device, call.site());
  region.type = {array.element_bytes(), nullptr};
  region.is_array = true;
  array.data = bytes_at(region.base());
  *result = new cudaArray(array);
  the<Arrays>().live.insert(*result);
  return call.status();
}

CopyEnd place_in(cudaArray_const_t array, size_t x, size_t y) {
  const size_t pitch = array->pitched().pitch;
  return {static_cast<char*>(array->data) + y * pitch + x, pitch};
}

// The copy has one end left empty, which this fills in with the array.
cudaError_t copy_rows(const ApiCall& call, cudaArray_const_t array, size_t x, size_t y,
                      CopyEnd Copy::*end, Copy copy) {
  if (!check_box_in_array(call, array, {x, y, 0}, {copy.width, copy.height, 1}))
    return call.status();
  copy.*end = place_in(array, x, y);
  return start_copy(call, copy);
}

// This kind of copy runs on from the end of one row to the start of the next.
cudaError_t copy_run(const ApiCall& call, cudaArray_const_t array, size_t x, size_t y,
                     CopyEnd Copy::*end, Copy copy) {
  if (!check_array(call, array)) return call.status();
  copy.*end = {place_in(array, x, y).pointer, copy.width};
  return start_copy(call, copy);
}

}  // namespace

bool check_format(const ApiCall& call, const cudaChannelFormatDesc& format) {
  const int bits = format.x;
  const bool has_size =
      bits == 16 || bits == 32 || (bits == 8 && format.f != cudaChannelFormatKindFloat);
  const bool has_channels =
      format.z == format.w &&
      (format.y == bits ? format.z == 0 || format.z == bits : format.y == 0 && format.z == 0);
  if (has_size && has_channels && static_cast<unsigned>(format.f) < cudaChannelFormatKindNone)
    return true;
  call.refuse(call.fail(
      cudaErrorInvalidChannelDescriptor, "bad-argument",
      cat(call.name(), " is given a channel format of ", bits, ", ", format.y, ", ", format.z,
          " and ", format.w, " bits, which no GPU has"),
      "an element has 1, 2 or 4 equal channels of 8, 16 or 32 bits, as from "
      "cudaCreateChannelDesc<float>(); for a float3 use float4, and for a double use int2"));
  return false;
}

bool check_array(const ApiCall& call, cudaArray_const_t array) {
  if (the<Arrays>().live.count(array) != 0 && region_at(address_of(array->data)) != nullptr)
    return true;
  call.refuse(call.fail(
      cudaErrorInvalidResourceHandle, "use-after-free",
      cat(call.name(), " is given a CUDA array that was freed or never allocated"),
      "allocate the array with cudaMallocArray before its first use, and free it after its last"));
  return false;
}

bool check_box_in_array(const ApiCall& call, cudaArray_const_t array, cudaPos corner,
                        cudaExtent box) {
  if (!check_array(call, array)) return false;
  const size_t pitch = array->pitched().pitch;
  const auto fits = [](size_t start, size_t size, size_t room) {
    return start <= room && size <= room - start;
  };
  if (fits(corner.x, box.width, pitch) && fits(corner.y, box.height, array->rows()) &&
      fits(corner.z, box.depth, array->slices()))
    return true;
  call.refuse(call.fail(
      cudaErrorInvalidValue, "bad-memcpy",
      cat(call.name(), " reaches ", corner.x + box.width, " bytes across, ",
          counted(corner.y + box.height, "row"), " down and ", corner.z + box.depth,
          " deep, but the array has only ", pitch, ", ", array->rows(), " and ", array->slices()),
      "the 2D copies take their width in bytes, while cudaMemcpy3D takes it in elements when one "
      "of its ends is an array"));
  return false;
}

}  // namespace warpup_emu

using namespace warpup_emu;

cudaError_t cudaMallocArray(cudaArray_t* array, const cudaChannelFormatDesc* format, size_t width,
                            size_t height, unsigned flags) {
  return allocate_array(WARPUP_API_CALL, array, {nullptr, *format, {width, height, 0}, flags});
}

cudaError_t cudaMalloc3DArray(cudaArray_t* array, const cudaChannelFormatDesc* format,
                              cudaExtent extent, unsigned flags) {
  return allocate_array(WARPUP_API_CALL, array, {nullptr, *format, extent, flags});
}

// The array is not deleted, so that no new one gets its address and hides a use of the old.
cudaError_t cudaFreeArray(cudaArray_t array) {
  const auto call = WARPUP_API_CALL;
  if (array == nullptr || capture_forbids_allocation(call) || !check_array(call, array))
    return call.status();
  wait_for_device();
  release(*region_at(address_of(array->data)), call.site());
  the<Arrays>().live.erase(array);
  return call.status();
}

cudaError_t cudaGetChannelDesc(cudaChannelFormatDesc* format, cudaArray_const_t array) {
  const auto call = WARPUP_API_CALL;
  if (check_array(call, array)) *format = array->format;
  return call.status();
}

cudaError_t cudaArrayGetInfo(cudaChannelFormatDesc* format, cudaExtent* extent, unsigned* flags,
                             cudaArray_t array) {
  const auto call = WARPUP_API_CALL;
  if (!check_array(call, array)) return call.status();
  if (format != nullptr) *format = array->format;
  if (extent != nullptr) *extent = array->extent;
  if (flags != nullptr) *flags = array->flags;
  return call.status();
}

cudaError_t cudaMemcpy2DToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t pitch,
                                size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_rows(WARPUP_API_CALL, to, x, y, &Copy::to,
                   {{}, {from, pitch}, width, height, kind, nullptr, false});
}

cudaError_t cudaMemcpy2DToArrayAsync(cudaArray_t to, size_t x, size_t y, const void* from,
                                     size_t pitch, size_t width, size_t height, cudaMemcpyKind kind,
                                     cudaStream_t stream) {
  return copy_rows(WARPUP_API_CALL, to, x, y, &Copy::to,
                   {{}, {from, pitch}, width, height, kind, stream, true});
}

cudaError_t cudaMemcpy2DFromArray(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                  size_t y, size_t width, size_t height, cudaMemcpyKind kind) {
  return copy_rows(WARPUP_API_CALL, from, x, y, &Copy::from,
                   {{to, pitch}, {}, width, height, kind, nullptr, false});
}

cudaError_t cudaMemcpy2DFromArrayAsync(void* to, size_t pitch, cudaArray_const_t from, size_t x,
                                       size_t y, size_t width, size_t height, cudaMemcpyKind kind,
                                       cudaStream_t stream) {
  return copy_rows(WARPUP_API_CALL, from, x, y, &Copy::from,
                   {{to, pitch}, {}, width, height, kind, stream, true});
}

cudaError_t cudaMemcpyToArray(cudaArray_t to, size_t x, size_t y, const void* from, size_t bytes,
                              cudaMemcpyKind kind) {
  return copy_run(WARPUP_API_CALL, to, x, y, &Copy::to,
                  {{}, {from, bytes}, bytes, 1, kind, nullptr, false});
}

cudaError_t cudaMemcpyFromArray(void* to, cudaArray_const_t from, size_t x, size_t y, size_t bytes,
                                cudaMemcpyKind kind) {
  return copy_run(WARPUP_API_CALL, from, x, y, &Copy::from,
                  {{to, bytes}, {}, bytes, 1, kind, nullptr, false});
}
