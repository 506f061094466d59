// Zeroed memory that costs nothing until it is touched.
#pragma once

#include <cstddef>

namespace warpup_emu {

class LazyPages {
 public:
  LazyPages() = default;
  explicit LazyPages(size_t bytes) : bytes_(bytes) {}
  LazyPages(LazyPages&& other) noexcept { *this = static_cast<LazyPages&&>(other); }
  LazyPages& operator=(LazyPages&& other) noexcept;
  ~LazyPages();

  size_t bytes() const { return bytes_; }

  // The first call must not be made by two threads at once.
  template <class T>
  T* as() const {
    if (__builtin_expect(data_ == nullptr, 0)) reserve();
    return static_cast<T*>(data_);
  }

 private:
  void reserve() const;

  mutable void* data_ = nullptr;
  size_t bytes_ = 0;
};

}  // namespace warpup_emu
