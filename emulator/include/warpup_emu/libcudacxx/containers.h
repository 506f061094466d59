// cuda::std::array and span, and the functions on iterators.
#pragma once

#include <iterator>

#include "tuple.h"
#include "warpup_emu/cccl_calls.h"

namespace cuda::std {

using ::std::bidirectional_iterator_tag, ::std::forward_iterator_tag, ::std::input_iterator_tag;
using ::std::iterator_traits, ::std::output_iterator_tag, ::std::random_access_iterator_tag;

template <class Iterator>
using iter_value_t = typename iterator_traits<Iterator>::value_type;
template <class Iterator>
using iter_difference_t = typename iterator_traits<Iterator>::difference_type;
template <class Iterator>
using iter_reference_t = decltype(*declval<Iterator&>());

// These are objects, so that a plain `distance(a, b)` never finds both these and the host's.
inline constexpr auto distance = [](auto first, auto last) { return ::std::distance(first, last); };
inline constexpr auto advance = [](auto& at, ptrdiff_t steps) { ::std::advance(at, steps); };
inline constexpr auto next = [](auto at, ptrdiff_t steps = 1) { return ::std::next(at, steps); };
inline constexpr auto prev = [](auto at, ptrdiff_t steps = 1) { return ::std::prev(at, steps); };
inline constexpr auto begin = [](auto&& range) { return ::std::begin(range); };
inline constexpr auto end = [](auto&& range) { return ::std::end(range); };
inline constexpr auto size = [](auto&& range) { return ::std::size(range); };
inline constexpr auto data = [](auto&& range) { return ::std::data(range); };

template <class T, size_t kCount>
struct array {
  using value_type = T;
  using size_type = size_t;
  using reference = T&;
  using const_reference = const T&;
  using iterator = T*;
  using const_iterator = const T*;

  constexpr T& operator[](size_t i) { return elements[i]; }
  constexpr const T& operator[](size_t i) const { return elements[i]; }
  constexpr T& at(size_t i) { return elements[i]; }
  constexpr const T& at(size_t i) const { return elements[i]; }
  constexpr T& front() { return elements[0]; }
  constexpr const T& front() const { return elements[0]; }
  constexpr T& back() { return elements[kCount - 1]; }
  constexpr const T& back() const { return elements[kCount - 1]; }
  constexpr T* data() { return elements; }
  constexpr const T* data() const { return elements; }
  constexpr T* begin() { return elements; }
  constexpr const T* begin() const { return elements; }
  constexpr const T* cbegin() const { return elements; }
  constexpr T* end() { return elements + kCount; }
  constexpr const T* end() const { return elements + kCount; }
  constexpr const T* cend() const { return elements + kCount; }
  constexpr size_t size() const { return kCount; }
  constexpr bool empty() const { return kCount == 0; }
  constexpr void fill(const T& value) {
    for (size_t i = 0; i < kCount; ++i) elements[i] = value;
  }
  friend constexpr bool operator==(const array& a, const array& b) {
    for (size_t i = 0; i < kCount; ++i) {
      if (!(a[i] == b[i])) return false;
    }
    return true;
  }
  friend constexpr bool operator!=(const array& a, const array& b) { return !(a == b); }

  T elements[kCount == 0 ? 1 : kCount];
};
template <class T, class... Rest>
array(T, Rest...) -> array<T, 1 + sizeof...(Rest)>;

template <class T, size_t kCount>
struct tuple_size<array<T, kCount>> : integral_constant<size_t, kCount> {};
template <size_t kPlace, class T, size_t kCount>
struct tuple_element<kPlace, array<T, kCount>> : type_identity<T> {};
template <size_t kPlace, class T, size_t kCount>
constexpr T& get(array<T, kCount>& whole) {
  return whole.elements[kPlace];
}
template <size_t kPlace, class T, size_t kCount>
constexpr const T& get(const array<T, kCount>& whole) {
  return whole.elements[kPlace];
}
template <size_t kPlace, class T, size_t kCount>
constexpr T&& get(array<T, kCount>&& whole) {
  return static_cast<T&&>(whole.elements[kPlace]);
}

inline constexpr size_t dynamic_extent = static_cast<size_t>(-1);

template <class T, size_t kExtent = dynamic_extent>
class span {
 public:
  using element_type = T;
  using value_type = remove_cv_t<T>;
  using size_type = size_t;
  using pointer = T*;
  using reference = T&;
  using iterator = T*;
  static constexpr size_t extent = kExtent;

  constexpr span() = default;
  constexpr span(T* first, size_t count) : first_(first), size_(count) {}
  template <class End, class = enable_if_t<is_pointer_v<End>>>
  constexpr span(T* first, End last) : first_(first), size_(last - first) {}
  template <class Range,
            class = enable_if_t<is_convertible_v<decltype(::std::data(declval<Range&>())), T*>>>
  constexpr span(Range&& range) : first_(::std::data(range)), size_(::std::size(range)) {}

  constexpr T& operator[](size_t i) const {
    if (i >= size_) ::warpup_emu::cccl::fail_outside_view("a span", i, size_);
    return first_[i];
  }
  constexpr T& front() const { return (*this)[0]; }
  constexpr T& back() const { return (*this)[size_ - 1]; }
  constexpr T* data() const { return first_; }
  constexpr T* begin() const { return first_; }
  constexpr T* end() const { return first_ + size_; }
  constexpr size_t size() const { return size_; }
  constexpr size_t size_bytes() const { return size_ * sizeof(T); }
  constexpr bool empty() const { return size_ == 0; }
  constexpr span<T> first(size_t count) const { return {first_, count}; }
  constexpr span<T> last(size_t count) const { return {end() - count, count}; }
  constexpr span<T> subspan(size_t offset, size_t count = dynamic_extent) const {
    return {first_ + offset, count == dynamic_extent ? size_ - offset : count};
  }

 private:
  T* first_ = nullptr;
  size_t size_ = 0;
};
template <class T, class End>
span(T*, End) -> span<T>;
template <class T, size_t kCount>
span(T (&)[kCount]) -> span<T, kCount>;
template <class Range>
span(Range&&) -> span<remove_pointer_t<decltype(::std::data(declval<Range&>()))>>;

}  // namespace cuda::std

template <class T, size_t kCount>
struct std::tuple_size<cuda::std::array<T, kCount>> : std::integral_constant<size_t, kCount> {};
template <size_t kPlace, class T, size_t kCount>
struct std::tuple_element<kPlace, cuda::std::array<T, kCount>> : cuda::std::type_identity<T> {};
