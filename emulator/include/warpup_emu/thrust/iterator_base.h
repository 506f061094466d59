// What all of Thrust's iterators share: their operators, the side that their elements are on, and
// their raw form, in which every device_ptr has become a plain pointer.
#pragma once

#include <iterator>
#include <vector>

#include "warpup_emu/cccl_calls.h"
#include "warpup_emu/libcudacxx/containers.h"

namespace thrust {

struct any_system_tag {};
struct host_system_tag {};
struct device_system_tag {};
struct use_default {};

using ::std::iterator_traits;
template <class Iterator>
struct iterator_value : cuda::std::type_identity<typename iterator_traits<Iterator>::value_type> {};
template <class Iterator>
using iterator_value_t = typename iterator_value<Iterator>::type;
template <class Iterator>
struct iterator_reference
    : cuda::std::type_identity<typename iterator_traits<Iterator>::reference> {};
template <class Iterator>
using iterator_reference_t = typename iterator_reference<Iterator>::type;
template <class Iterator>
struct iterator_difference
    : cuda::std::type_identity<typename iterator_traits<Iterator>::difference_type> {};
template <class Iterator>
using iterator_difference_t = typename iterator_difference<Iterator>::type;

namespace detail {

namespace cccl = ::warpup_emu::cccl;

// Sides are bits, so that `|` gives the sides of several iterators.
constexpr int kEitherSide = 0, kHost = 1, kDevice = 2;

template <class T, class = void>
inline constexpr bool is_iterator =
    std::is_pointer_v<T>&& std::is_object_v<std::remove_pointer_t<T>>;
template <class T>
inline constexpr bool is_iterator<T, std::void_t<typename T::iterator_category>> = true;

template <class T, class = void>
inline constexpr int side_of = is_iterator<T> ? kHost : kEitherSide;
template <class T>
inline constexpr int side_of<T, std::void_t<decltype(T::kSide)>> = T::kSide;

template <class Iterator>
inline constexpr bool can_jump =
    std::is_convertible_v<typename iterator_traits<Iterator>::iterator_category,
                          std::random_access_iterator_tag>;

template <class Given, class Otherwise>
using or_default = std::conditional_t<std::is_same_v<Given, use_default>, Otherwise, Given>;

struct OwnIterator {};

// `Self` has operator[], `move(steps)` and `minus(other)`. This makes the other operators of them.
template <class Self, class Value, class Reference>
struct Iterator : OwnIterator {
  using iterator_category = std::random_access_iterator_tag;
  using value_type = Value;
  using reference = Reference;
  using pointer = void;
  using difference_type = ptrdiff_t;

  Reference operator*() const { return static_cast<const Self&>(*this)[0]; }
  Self& operator+=(ptrdiff_t steps) {
    static_cast<Self*>(this)->move(steps);
    return *static_cast<Self*>(this);
  }
  Self& operator-=(ptrdiff_t steps) { return *this += -steps; }
  Self& operator++() { return *this += 1; }
  Self& operator--() { return *this += -1; }
  Self operator++(int) { return ++*this - 1; }
  Self operator--(int) { return --*this + 1; }
  friend Self operator+(Self at, ptrdiff_t steps) { return at += steps; }
  friend Self operator+(ptrdiff_t steps, Self at) { return at += steps; }
  friend Self operator-(Self at, ptrdiff_t steps) { return at += -steps; }
};

template <class A, class B>
using if_comparable = decltype(std::declval<const A&>().minus(std::declval<const B&>()));

#define WARPUP_COMPARISON(op)                              \
  template <class A, class B, class = if_comparable<A, B>> \
  bool operator op(const A& a, const B& b) {               \
    return a.minus(b) op 0;                                \
  }
WARPUP_COMPARISON(==)
WARPUP_COMPARISON(!=)
WARPUP_COMPARISON(<)
WARPUP_COMPARISON(>)
WARPUP_COMPARISON(<=)
WARPUP_COMPARISON(>=)
#undef WARPUP_COMPARISON

template <class A, class B, class = if_comparable<A, B>>
ptrdiff_t operator-(const A& a, const B& b) {
  return a.minus(b);
}

template <class Iterator>
constexpr bool is_of_std_vector() {
  using Value = iterator_value_t<Iterator>;
  if constexpr (!can_jump<Iterator> || std::is_same_v<Value, bool> || std::is_array_v<Value>)
    return false;
  else
    return std::is_same_v<Iterator, typename std::vector<Value>::iterator> ||
           std::is_same_v<Iterator, typename std::vector<Value>::const_iterator>;
}

template <class T, class = void>
inline constexpr bool has_raw_form = false;
template <class T>
inline constexpr bool has_raw_form<T, std::void_t<decltype(&T::raw_form)>> = true;

template <class Iterator>
auto raw(const Iterator& at) {
  if constexpr (has_raw_form<Iterator>)
    return at.raw_form();
  else if constexpr (std::is_pointer_v<Iterator> || std::is_base_of_v<OwnIterator, Iterator>)
    return at;
  else if constexpr (is_of_std_vector<Iterator>())
    return at.base();
  else
    return at;
}

template <class Iterator>
using Raw = decltype(detail::raw(std::declval<Iterator>()));

template <class T, class = void>
inline constexpr bool can_check = false;
template <class T>
inline constexpr bool can_check<T, std::void_t<decltype(&T::check)>> = true;

// Checks the memory behind `count` elements, where that is known before they are used.
template <class Iterator>
void check_range(const cccl::Call& call, const Iterator& first, ptrdiff_t count) {
  if constexpr (std::is_pointer_v<Raw<Iterator>>)
    cccl::check_range(call, (const void*)detail::raw(first), count, sizeof *detail::raw(first));
  else if constexpr (can_check<Iterator>)
    first.check(call, count);
}

// A lambda cannot be assigned, and an iterator that holds one must be.
template <class Function>
struct Held {
  Held() = default;
  Held(const Function& given) : function(given) {}
  Held(const Held&) = default;
  Held& operator=(const Held& other) {
    if (this == &other) return *this;
    function.~Function();
    ::new (static_cast<void*>(&function)) Function(other.function);
    return *this;
  }
  mutable Function function;
};

}  // namespace detail

template <class Iterator>
struct iterator_system
    : std::conditional<detail::side_of<Iterator> == detail::kEitherSide, any_system_tag,
                       std::conditional_t<detail::side_of<Iterator> == detail::kHost,
                                          host_system_tag, device_system_tag>> {};

using cuda::std::advance, cuda::std::distance, cuda::std::next, cuda::std::prev;

}  // namespace thrust
