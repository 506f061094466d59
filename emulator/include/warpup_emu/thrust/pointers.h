// device_ptr, which tells Thrust that memory is on the GPU, and device_reference, through which
// the host reads or writes one element of it.
#pragma once

#include <ostream>

#include "iterator_base.h"

namespace thrust {

template <class T>
class device_ptr;

template <class T>
class device_reference {
 public:
  using value_type = std::remove_cv_t<T>;
  using pointer = device_ptr<T>;

  explicit device_reference(const device_ptr<T>& at) : address_(at.get()) {}
  device_reference(const device_reference&) = default;
  template <class U, class = std::enable_if_t<std::is_convertible_v<U*, T*>>>
  device_reference(const device_reference<U>& other) : address_((&other).get()) {}

  operator value_type() const {
    if (::warpup_emu::is_on_device()) return *address_;
    alignas(T) char bytes[sizeof(T)];
    detail::cccl::move_element(bytes, address_, sizeof(T), true);
    return *reinterpret_cast<value_type*>(bytes);
  }
  const device_reference& operator=(const value_type& value) const {
    if (::warpup_emu::is_on_device())
      *address_ = value;
    else
      detail::cccl::move_element(address_, __builtin_addressof(value), sizeof(T), false);
    return *this;
  }
  const device_reference& operator=(const device_reference& other) const {
    return *this = other.value();
  }
  template <class U>
  const device_reference& operator=(const device_reference<U>& other) const {
    return *this = static_cast<value_type>(other.value());
  }
  device_ptr<T> operator&() const { return device_ptr<T>(address_); }
  value_type value() const { return operator value_type(); }

#define WARPUP_UPDATE(op)                                              \
  const device_reference& operator op(const value_type& other) const { \
    value_type result = value();                                       \
    result op other;                                                   \
    return *this = result;                                             \
  }
  WARPUP_UPDATE(+=)
  WARPUP_UPDATE(-=)
  WARPUP_UPDATE(*=)
  WARPUP_UPDATE(/=)
  WARPUP_UPDATE(%=)
  WARPUP_UPDATE(&=)
  WARPUP_UPDATE(|=)
  WARPUP_UPDATE(^=)
  WARPUP_UPDATE(<<=)
  WARPUP_UPDATE(>>=)
#undef WARPUP_UPDATE
  const device_reference& operator++() const { return *this += 1; }
  const device_reference& operator--() const { return *this -= 1; }
  value_type operator++(int) const { return exchanged_for(value() + 1); }
  value_type operator--(int) const { return exchanged_for(value() - 1); }

  void swap(device_reference other) const { other = exchanged_for(other.value()); }
  friend void swap(device_reference a, device_reference b) { a.swap(b); }
  friend std::ostream& operator<<(std::ostream& stream, const device_reference& element) {
    return stream << element.value();
  }

 private:
  value_type exchanged_for(const value_type& next) const {
    const value_type old = value();
    *this = next;
    return old;
  }

  T* address_;
};

namespace detail {

template <class Self, class T, class Reference>
class Pointer : public Iterator<Self, std::remove_cv_t<T>, Reference> {
 public:
  using element_type = T;
  using pointer = Self;
  using raw_pointer = T*;
  static constexpr int kSide = kDevice;

  Pointer() = default;
  Pointer(std::nullptr_t) {}
  template <class U>
  explicit Pointer(U* address) : address_(static_cast<T*>(address)) {}
  template <class Other, class U, class R, class = std::enable_if_t<std::is_convertible_v<U*, T*>>>
  Pointer(const Pointer<Other, U, R>& other) : address_(other.get()) {}

  T* get() const { return address_; }
  T* operator->() const { return address_; }
  explicit operator bool() const { return address_ != nullptr; }
  Reference operator[](ptrdiff_t i) const {
    if constexpr (std::is_reference_v<Reference>)
      return address_[i];
    else
      return Reference(Self(address_ + i));
  }
  friend std::ostream& operator<<(std::ostream& stream, const Self& at) {
    return stream << static_cast<const void*>(at.get());
  }

  T* raw_form() const { return address_; }
  void move(ptrdiff_t steps) { address_ += steps; }
  template <class Other, class U, class R>
  ptrdiff_t minus(const Pointer<Other, U, R>& other) const {
    return address_ - other.get();
  }
  ptrdiff_t minus(std::nullptr_t) const { return address_ != nullptr ? 1 : 0; }

 private:
  T* address_ = nullptr;
};

template <class T>
using AnyReference = std::conditional_t<std::is_void_v<T>, void, std::add_lvalue_reference_t<T>>;

}  // namespace detail

template <class T>
class device_ptr
    : public detail::Pointer<device_ptr<T>, T,
                             std::conditional_t<std::is_void_v<T>, void, device_reference<T>>> {
 public:
  using device_ptr::Pointer::Pointer;
};
template <class T>
device_ptr(T*) -> device_ptr<T>;

// Algorithms on this run on the GPU, and the host can use its elements directly.
template <class T>
class universal_ptr : public detail::Pointer<universal_ptr<T>, T, detail::AnyReference<T>> {
 public:
  using universal_ptr::Pointer::Pointer;
};

template <class T>
device_ptr<T> device_pointer_cast(T* address) {
  return device_ptr<T>(address);
}
template <class T>
device_ptr<T> device_pointer_cast(const device_ptr<T>& at) {
  return at;
}

template <class T>
T* raw_pointer_cast(T* address) {
  return address;
}
template <class Self, class T, class Reference>
T* raw_pointer_cast(const detail::Pointer<Self, T, Reference>& at) {
  return at.get();
}

template <class T>
T& raw_reference_cast(T& element) {
  return element;
}
template <class T>
T& raw_reference_cast(device_reference<T> element) {
  return *(&element).get();
}

namespace detail {

// An argument such as `vector[0]` is read before an algorithm starts.
template <class T>
T& plain(T& value) {
  return value;
}
template <class T>
std::remove_cv_t<T> plain(device_reference<T>& element) {
  return element.value();
}
template <class T>
std::remove_cv_t<T> plain(const device_reference<T>& element) {
  return element.value();
}

}  // namespace detail
}  // namespace thrust
