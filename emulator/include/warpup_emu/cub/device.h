// What CUB's device-wide calls share. They do their work with the emulator's Thrust, and unlike
// Thrust's own calls they do not wait for it.
#pragma once

#include "basics.h"
#include "warpup_emu/thrust/all.h"

// Every such call starts with these two parameters.
#define WARPUP_STORAGE void *storage, size_t &storage_bytes

namespace cub {
namespace detail {

using thrust::iterator_value_t;
using thrust::detail::alone, thrust::detail::each, thrust::detail::GpuCall;
using thrust::detail::if_iterator, thrust::detail::if_no_iterator, thrust::detail::SerialCall;
namespace run = thrust::detail::run;

// A GPU needs at least these amounts of temporary storage. So a program that is refused here would
// be refused there too.
constexpr ptrdiff_t kOneTile = 16384;
constexpr size_t bytes_to_reduce(ptrdiff_t count) { return count <= kOneTile ? 1 : 256; }
constexpr size_t bytes_to_scan(ptrdiff_t count) { return count <= 0 ? 1 : 256 + count / 4096; }
constexpr size_t bytes_to_sort(ptrdiff_t count, size_t size) {
  return count <= kOneTile ? 1 : count * size;
}

template <class Work>
cudaError_t query_or_run(const char* name, WARPUP_STORAGE, size_t needed, cudaStream_t stream,
                         Work work) {
  const GpuCall call(name, stream);
  if (storage == nullptr) {
    cccl::note_size_query(call);
    storage_bytes = needed;
    return cudaSuccess;
  }
  const cudaError_t status = cccl::use_temporary_storage(call, storage, storage_bytes, needed);
  if (status == cudaSuccess) work(call);
  return status;
}

// The type of an output's elements, for an output that has one.
template <class Out, class Otherwise>
using OutputOr =
    std::conditional_t<std::is_void_v<iterator_value_t<Out>> ||
                           std::is_same_v<iterator_value_t<Out>, thrust::detail::Discarded>,
                       Otherwise, iterator_value_t<Out>>;

}  // namespace detail

// This one gives memory back at once, so that a use after DeviceFree is found.
struct CachingDeviceAllocator {
  explicit CachingDeviceAllocator(bool /*skip_cleanup*/ = false, bool /*debug*/ = false) {}
  CachingDeviceAllocator(unsigned /*bin_growth*/, unsigned /*min_bin*/, unsigned /*max_bin*/ = 0,
                         size_t /*max_cached_bytes*/ = 0, bool /*skip_cleanup*/ = false) {}

  cudaError_t DeviceAllocate(void** pointer, size_t bytes, cudaStream_t = nullptr) {
    return cudaMalloc(pointer, bytes == 0 ? 1 : bytes);
  }
  cudaError_t DeviceAllocate(int /*device*/, void** pointer, size_t bytes, cudaStream_t = nullptr) {
    return DeviceAllocate(pointer, bytes);
  }
  cudaError_t DeviceFree(void* pointer) { return cudaFree(pointer); }
  cudaError_t DeviceFree(int /*device*/, void* pointer) { return cudaFree(pointer); }
  cudaError_t FreeAllCached() { return cudaSuccess; }
  cudaError_t SetMaxCachedBytes(size_t) { return cudaSuccess; }
};

template <class T, class = ptrdiff_t>
using CountingInputIterator WARPUP_REMOVED(
    "cub::CountingInputIterator", "use thrust::counting_iterator") = thrust::counting_iterator<T>;
template <class T, class = ptrdiff_t>
using ConstantInputIterator WARPUP_REMOVED(
    "cub::ConstantInputIterator", "use thrust::constant_iterator") = thrust::constant_iterator<T>;
template <class T, class Function, class In, class = ptrdiff_t>
using TransformInputIterator WARPUP_REMOVED("cub::TransformInputIterator",
                                            "use thrust::transform_iterator") =
    thrust::transform_iterator<Function, In, T>;

// These two need no storage, and take it only to look like the others.
struct DeviceTransform {
  template <class... In, class Out, class Function>
  static cudaError_t Transform(::cuda::std::tuple<In...> inputs, Out out, ptrdiff_t count,
                               Function function, cudaStream_t stream = nullptr) {
    const detail::GpuCall call("cub::DeviceTransform::Transform", stream);
    detail::cccl::begin_call(call);
    const auto body = [=](auto&& to, auto&&... from) mutable {
      to = function(WARPUP_PASS(from)...);
    };
    ::cuda::std::apply([&](In... in) { detail::each(call, count, body, out, in...); }, inputs);
    return cudaSuccess;
  }
  template <class In, class Out, class Function, detail::if_iterator<In> = 0,
            detail::if_iterator<Out> = 0>
  static cudaError_t Transform(In in, Out out, ptrdiff_t count, Function function,
                               cudaStream_t stream = nullptr) {
    return Transform(::cuda::std::make_tuple(in), out, count, function, stream);
  }
  template <class In, class Out, class Function>
  static cudaError_t Transform(WARPUP_STORAGE, In in, Out out, ptrdiff_t count, Function function,
                               cudaStream_t stream = nullptr) {
    return detail::query_or_run("cub::DeviceTransform::Transform", storage, storage_bytes, 1,
                                stream,
                                [&](auto&) { Transform(in, out, count, function, stream); });
  }
};

struct DeviceFor {
  template <class In, class Function, detail::if_no_iterator<Function> = 0>
  static cudaError_t ForEachN(In first, ptrdiff_t count, Function function,
                              cudaStream_t stream = nullptr) {
    const detail::GpuCall call("cub::DeviceFor", stream);
    detail::cccl::begin_call(call);
    detail::run::for_each_n(call, first, count, function);
    return cudaSuccess;
  }
  template <class In, class Function>
  static cudaError_t ForEach(In first, In last, Function function, cudaStream_t stream = nullptr) {
    return ForEachN(first, last - first, function, stream);
  }
  template <class Count, class Function, detail::if_no_iterator<Count> = 0>
  static cudaError_t Bulk(Count count, Function function, cudaStream_t stream = nullptr) {
    return ForEachN(thrust::counting_iterator<Count>(0), count, function, stream);
  }

  template <class In, class Function>
  static cudaError_t ForEachN(WARPUP_STORAGE, In first, ptrdiff_t count, Function function,
                              cudaStream_t stream = nullptr) {
    return detail::query_or_run("cub::DeviceFor", storage, storage_bytes, 1, stream,
                                [&](auto&) { ForEachN(first, count, function, stream); });
  }
  template <class In, class Function>
  static cudaError_t ForEach(WARPUP_STORAGE, In first, In last, Function function,
                             cudaStream_t stream = nullptr) {
    return ForEachN(storage, storage_bytes, first, last - first, function, stream);
  }
  template <class Count, class Function>
  static cudaError_t Bulk(WARPUP_STORAGE, Count count, Function function,
                          cudaStream_t stream = nullptr) {
    return ForEachN(storage, storage_bytes, thrust::counting_iterator<Count>(0), count, function,
                    stream);
  }
};

}  // namespace cub
