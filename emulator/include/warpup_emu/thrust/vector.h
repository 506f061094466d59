// host_vector, device_vector and universal_vector, which differ only in their allocators.
#pragma once

#include <memory>

#include "allocators.h"

namespace thrust {
namespace detail {

template <class T, class Alloc>
class vector_base {
 public:
  using value_type = T;
  using allocator_type = Alloc;
  using pointer = decltype(std::declval<Alloc&>().allocate(0));
  using const_pointer = typename std::pointer_traits<pointer>::template rebind<const T>;
  using reference = iterator_reference_t<pointer>;
  using const_reference = iterator_reference_t<const_pointer>;
  using iterator = normal_iterator<pointer>;
  using const_iterator = normal_iterator<const_pointer>;
  using reverse_iterator = thrust::reverse_iterator<iterator>;
  using const_reverse_iterator = thrust::reverse_iterator<const_iterator>;
  using size_type = size_t;
  using difference_type = ptrdiff_t;

  vector_base() {}
  explicit vector_base(const Alloc& allocator) : allocator_(allocator) {}
  explicit vector_base(size_t count, const Alloc& allocator = {}) : allocator_(allocator) {
    resize(count);
  }
  vector_base(size_t count, const T& value, const Alloc& allocator = {}) : allocator_(allocator) {
    resize(count, value);
  }
  template <class In, if_iterator<In> = 0>
  vector_base(In first, In last, const Alloc& allocator = {}) : allocator_(allocator) {
    assign(first, last);
  }
  vector_base(std::initializer_list<T> values) { assign(values.begin(), values.end()); }
  vector_base(const vector_base& other) : allocator_(other.allocator_) { *this = other; }
  vector_base(vector_base&& other) noexcept : allocator_(other.allocator_) { swap(other); }
  template <class U, class Other>
  vector_base(const vector_base<U, Other>& other) {
    assign(other.begin(), other.end());
  }
  template <class U, class Other>
  vector_base(const std::vector<U, Other>& other) {
    assign(other.begin(), other.end());
  }
  ~vector_base() {
    clear();
    if (capacity_ != 0) allocator_.deallocate(first_, capacity_);
  }

  vector_base& operator=(const vector_base& other) {
    if (this != &other) assign(other.begin(), other.end());
    return *this;
  }
  vector_base& operator=(vector_base&& other) noexcept {
    vector_base(std::move(other)).swap(*this);
    return *this;
  }

  size_t size() const { return size_; }
  size_t capacity() const { return capacity_; }
  size_t max_size() const { return PTRDIFF_MAX / sizeof(T); }
  bool empty() const { return size_ == 0; }
  Alloc get_allocator() const { return allocator_; }

  pointer data() { return first_; }
  const_pointer data() const { return first_; }
  reference operator[](size_t i) { return first_[i]; }
  const_reference operator[](size_t i) const { return first_[i]; }
  reference front() { return first_[0]; }
  const_reference front() const { return first_[0]; }
  reference back() { return first_[size_ - 1]; }
  const_reference back() const { return first_[size_ - 1]; }

  iterator begin() { return iterator(first_); }
  iterator end() { return iterator(first_ + size_); }
  const_iterator begin() const { return cbegin(); }
  const_iterator end() const { return cend(); }
  const_iterator cbegin() const { return const_iterator(first_); }
  const_iterator cend() const { return const_iterator(first_ + size_); }
  reverse_iterator rbegin() { return reverse_iterator(end()); }
  reverse_iterator rend() { return reverse_iterator(begin()); }
  const_reverse_iterator rbegin() const { return crbegin(); }
  const_reverse_iterator rend() const { return crend(); }
  const_reverse_iterator crbegin() const { return const_reverse_iterator(cend()); }
  const_reverse_iterator crend() const { return const_reverse_iterator(cbegin()); }

  void reserve(size_t count) {
    if (count > capacity_) move_to_room_for(count);
  }
  void shrink_to_fit() {
    if (size_ < capacity_) move_to_room_for(size_);
  }
  void clear() { drop_from(0); }
  void pop_back() { drop_from(size_ - 1); }

  void resize(size_t count, const T& value) {
    if (count <= size_) return drop_from(count);
    const T kept = value;  // It may be an element of this vector, which is about to move.
    grow_to(count);
    run::uninitialized_fill_n(WholeCall(kName, kPolicy), first_ + size_, count - size_, kept);
    size_ = count;
  }
  void resize(size_t count) {
    if constexpr (std::is_trivially_default_constructible_v<T>) {
      resize(count, T());
    } else {
      if (count <= size_) return drop_from(count);
      grow_to(count);
      const auto construct = [](T& element) { ::new (static_cast<void*>(&element)) T(); };
      detail::each(WholeCall(kName, kPolicy), count - size_, construct, first_ + size_);
      size_ = count;
    }
  }
  void push_back(const T& value) {
    if (kIsOnGpu || size_ == capacity_) return resize(size_ + 1, value);
    ::new (static_cast<void*>(detail::raw(first_) + size_)) T(value);
    ++size_;
  }

  void assign(size_t count, const T& value) {
    const T kept = value;
    clear();
    resize(count, kept);
  }
  template <class In, if_iterator<In> = 0>
  void assign(In first, In last) {
    clear();
    append(first, last);
  }

  template <class In, if_iterator<In> = 0>
  void insert(const_iterator place, In first, In last) {
    const ptrdiff_t kept = place - cbegin();
    vector_base rest(first, last, allocator_);
    rest.append(cbegin() + kept, cend());
    drop_from(kept);
    append(rest.cbegin(), rest.cend());
  }
  void insert(const_iterator place, size_t count, const T& value) {
    const vector_base copies(count, value, allocator_);
    insert(place, copies.begin(), copies.end());
  }
  iterator insert(const_iterator place, const T& value) {
    const ptrdiff_t index = place - cbegin();
    insert(place, 1, value);
    return begin() + index;
  }

  iterator erase(const_iterator first, const_iterator last) {
    const ptrdiff_t index = first - cbegin();
    const vector_base rest(last, cend(), allocator_);
    drop_from(index);
    append(rest.begin(), rest.end());
    return begin() + index;
  }
  iterator erase(const_iterator place) { return erase(place, place + 1); }

  void swap(vector_base& other) noexcept {
    std::swap(first_, other.first_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
  }

 private:
  static constexpr bool kIsOnGpu = side_of<pointer> == kDevice;
  static constexpr Policy<kIsOnGpu> kPolicy{};
  static constexpr const char* kName = kIsOnGpu ? "thrust::device_vector" : "thrust::host_vector";

  // On the GPU, elements are copied bit for bit, and never destroyed.
  static constexpr bool kHasPlainElements = kIsOnGpu || std::is_trivially_copyable_v<T>;

  void drop_from(size_t count) {
    if constexpr (!kHasPlainElements) std::destroy(first_ + count, first_ + size_);
    size_ = count;
  }

  void grow_to(size_t count) {
    if (count > capacity_) move_to_room_for(count > 2 * capacity_ ? count : 2 * capacity_);
  }

  void move_to_room_for(size_t count) {
    vector_base moved(allocator_);
    if (count != 0) moved.first_ = allocator_.allocate(count);
    moved.capacity_ = count;
    moved.append(cbegin(), cend());
    swap(moved);
  }

  template <class In>
  void append(In first, In last) {
    if constexpr (!can_jump<In>) {
      const std::vector<T> all(first, last);
      append(all.begin(), all.end());
    } else if (const ptrdiff_t count = last - first; count != 0) {
      cccl::check_length(SerialCall(kName), count);
      grow_to(size_ + count);
      if constexpr (kHasPlainElements)
        run::copy_anywhere(kName, first, last, first_ + size_);
      else
        std::uninitialized_copy(first, last, first_ + size_);
      size_ += count;
    }
  }

  Alloc allocator_{};
  pointer first_{};
  size_t size_ = 0, capacity_ = 0;
};

// The elements are compared on the side of the first vector.
template <class T, class Alloc, class Other, class = decltype(std::declval<Other>().capacity())>
bool operator==(const vector_base<T, Alloc>& a, const Other& b) {
  const vector_base<T, Alloc> beside_it(b.begin(), b.end());
  return a.size() == b.size() && thrust::equal(a.begin(), a.end(), beside_it.begin());
}
template <class T, class Alloc, class Other, class = decltype(std::declval<Other>().capacity())>
bool operator!=(const vector_base<T, Alloc>& a, const Other& b) {
  return !(a == b);
}
template <class T, class Alloc, class U, class Other>
bool operator==(const std::vector<T, Alloc>& a, const vector_base<U, Other>& b) {
  return b == a;
}
template <class T, class Alloc, class U, class Other>
bool operator!=(const std::vector<T, Alloc>& a, const vector_base<U, Other>& b) {
  return b != a;
}

}  // namespace detail

// Assigning keeps a vector's memory if that is large enough, so pointers to it stay valid.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names of templates.
#define WARPUP_VECTOR(name, DefaultAllocator)                                        \
  template <class T, class Alloc = DefaultAllocator<T>>                              \
  class name : public detail::vector_base<T, Alloc> {                                \
   public:                                                                           \
    using detail::vector_base<T, Alloc>::vector_base;                                \
    name() = default;                                                                \
    name(std::initializer_list<T> values) : detail::vector_base<T, Alloc>(values) {} \
    template <class Other, class = decltype(std::declval<Other>().capacity())>       \
    name& operator=(const Other& other) {                                            \
      this->assign(other.begin(), other.end());                                      \
      return *this;                                                                  \
    }                                                                                \
    name& operator=(std::initializer_list<T> values) {                               \
      this->assign(values.begin(), values.end());                                    \
      return *this;                                                                  \
    }                                                                                \
    friend void swap(name& a, name& b) noexcept { a.swap(b); }                       \
  };                                                                                 \
  template <class T, class Alloc>                                                    \
  name(const detail::vector_base<T, Alloc>&) -> name<T>;
// NOLINTEND(bugprone-macro-parentheses)
WARPUP_VECTOR(host_vector, std::allocator)
WARPUP_VECTOR(device_vector, device_allocator)
WARPUP_VECTOR(universal_vector, universal_allocator)
#undef WARPUP_VECTOR

template <class T>
using universal_host_pinned_vector = universal_vector<T, universal_host_pinned_allocator<T>>;

}  // namespace thrust
