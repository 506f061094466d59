// Where a vector's memory comes from, and the functions that allocate without a vector.
#pragma once

#include <new>

#include "algorithms.h"

namespace thrust {
namespace detail {

template <class T>
T* allocate_elements(size_t count, cccl::VectorMemory memory) {
  constexpr ::warpup_emu::ElementType kType{sizeof(T), std::is_same_v<T, float>    ? "float"
                                                       : std::is_same_v<T, double> ? "double"
                                                       : std::is_same_v<T, int>    ? "int"
                                                                                   : nullptr};
  if (count == 0) return nullptr;
  void* first = count <= SIZE_MAX / sizeof(T)
                    ? cccl::allocate_elements(count * sizeof(T), kType, memory)
                    : nullptr;
  if (first == nullptr) throw std::bad_alloc();
  return static_cast<T*>(first);
}

template <class T, template <class> class Pointer, cccl::VectorMemory kMemory>
struct Allocator {
  using value_type = T;
  using pointer = Pointer<T>;
  using const_pointer = Pointer<const T>;
  using reference = iterator_reference_t<pointer>;
  using const_reference = iterator_reference_t<const_pointer>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;

  pointer allocate(size_t count) { return pointer(allocate_elements<T>(count, kMemory)); }
  void deallocate(pointer first, size_t) { cccl::free_elements(first.get()); }
  friend bool operator==(const Allocator&, const Allocator&) { return true; }
  friend bool operator!=(const Allocator&, const Allocator&) { return false; }
};

}  // namespace detail

template <class T>
struct device_allocator : detail::Allocator<T, device_ptr, detail::cccl::VectorMemory::device> {};
template <class T>
struct device_malloc_allocator : device_allocator<T> {};
template <class T>
struct universal_allocator
    : detail::Allocator<T, universal_ptr, detail::cccl::VectorMemory::managed> {};
template <class T>
struct universal_host_pinned_allocator
    : detail::Allocator<T, universal_ptr, detail::cccl::VectorMemory::pinned> {};

template <class T = void>
device_ptr<T> device_malloc(size_t count) {
  using Element = std::conditional_t<std::is_void_v<T>, char, T>;
  return device_ptr<T>(detail::allocate_elements<Element>(count, detail::cccl::VectorMemory::raw));
}
inline void device_free(device_ptr<void> first) { cudaFree(first.get()); }

template <class T>
device_ptr<T> device_new(size_t count = 1) {
  const device_ptr<T> first = device_malloc<T>(count);
  thrust::uninitialized_fill_n(first, count, T());
  return first;
}
template <class T>
void device_delete(device_ptr<T> first, size_t = 1) {
  thrust::device_free(first);
}

}  // namespace thrust
