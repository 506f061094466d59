// The "fancy" iterators, which compute their elements or reach them through other iterators.
#pragma once

#include "iterator_base.h"

namespace thrust {

using cuda::std::get, cuda::std::make_pair, cuda::std::make_tuple, cuda::std::pair;
using cuda::std::tie, cuda::std::tuple, cuda::std::tuple_element, cuda::std::tuple_size;

namespace detail {

// An iterator whose place is that of its `Base`, which is another iterator or a number.
template <class Self, class Base, class Value, class Reference, int kSideOfElements = side_of<Base>>
class Wrapper : public Iterator<Self, Value, Reference> {
 public:
  static constexpr int kSide = kSideOfElements;

  Wrapper() = default;
  explicit Wrapper(const Base& base) : base_(base) {}

  const Base& base() const { return base_; }
  void move(ptrdiff_t steps) { base_ += steps; }
  template <class S, class B, class V, class R, int kOtherSide>
  ptrdiff_t minus(const Wrapper<S, B, V, R, kOtherSide>& other) const {
    if constexpr (std::is_integral_v<Base>)  // The difference may be negative, or beyond an int.
      return static_cast<ptrdiff_t>(base_) - static_cast<ptrdiff_t>(other.base());
    else
      return static_cast<ptrdiff_t>(base_ - other.base());
  }
  void check(const cccl::Call& call, ptrdiff_t count) const {
    if constexpr (is_iterator<Base>) detail::check_range(call, base_, count);
  }

 protected:
  Base base_{};
};

template <class System>
inline constexpr int side_of_system = std::is_same_v<System, host_system_tag>     ? kHost
                                      : std::is_same_v<System, device_system_tag> ? kDevice
                                                                                  : kEitherSide;

// The iterator of every vector.
template <class Pointer>
class normal_iterator : public Wrapper<normal_iterator<Pointer>, Pointer, iterator_value_t<Pointer>,
                                       iterator_reference_t<Pointer>> {
 public:
  using pointer = Pointer;
  using normal_iterator::Wrapper::Wrapper;
  template <class Other, class = std::enable_if_t<std::is_convertible_v<Other, Pointer>>>
  normal_iterator(const normal_iterator<Other>& other) : normal_iterator::Wrapper(other.base()) {}

  iterator_reference_t<Pointer> operator[](ptrdiff_t i) const { return this->base_[i]; }
  iterator_reference_t<Pointer> operator*() const { return *this->base_; }
  Pointer operator->() const { return this->base_; }
  auto raw_form() const { return detail::raw(this->base_); }
};

// An element as a function gets it. The element of a device_ptr has to be read first.
template <class Iterator>
using Argument = std::conditional_t<side_of<Iterator> == kDevice &&
                                        !std::is_reference_v<iterator_reference_t<Iterator>>,
                                    iterator_value_t<Iterator>, iterator_reference_t<Iterator>>;

template <class Function, class Iterator>
using Result = std::decay_t<decltype(std::declval<Function&>()(*std::declval<Raw<Iterator>>()))>;

}  // namespace detail

template <class T, class System = use_default, class = use_default, class = use_default>
class counting_iterator : public detail::Wrapper<counting_iterator<T, System>, T, T, T,
                                                 detail::side_of_system<System>> {
 public:
  using counting_iterator::Wrapper::Wrapper;
  T operator[](ptrdiff_t i) const { return static_cast<T>(this->base_ + i); }
  void check(const detail::cccl::Call&, ptrdiff_t) const {}
};
template <class T>
counting_iterator(T) -> counting_iterator<T>;

template <class T, class = use_default, class = use_default>
class constant_iterator : public detail::Wrapper<constant_iterator<T>, ptrdiff_t, T, T> {
 public:
  constant_iterator() = default;
  constant_iterator(const T& value, ptrdiff_t place = 0)
      : constant_iterator::Wrapper(place), value_(value) {}
  T operator[](ptrdiff_t) const { return value_; }
  const T& value() const { return value_; }

 private:
  T value_{};
};

template <class Function, class Base, class Reference = use_default, class Value = use_default>
class transform_iterator
    : public detail::Wrapper<
          transform_iterator<Function, Base, Reference, Value>, Base,
          std::decay_t<detail::or_default<
              Value, detail::or_default<Reference, detail::Result<Function, Base>>>>,
          detail::or_default<Reference, detail::Result<Function, Base>>> {
 public:
  transform_iterator() = default;
  transform_iterator(const Base& base, Function function)
      : transform_iterator::Wrapper(base), held_(function) {}
  explicit transform_iterator(const Base& base) : transform_iterator(base, Function()) {}

  detail::or_default<Reference, detail::Result<Function, Base>> operator[](ptrdiff_t i) const {
    if constexpr (std::is_same_v<detail::Raw<Base>, Base>) {
      return held_.function(this->base_[i]);
    } else if (::warpup_emu::is_on_device()) {
      return held_.function(detail::raw(this->base_)[i]);
    } else {
      detail::Argument<Base> element = this->base_[i];
      return held_.function(element);
    }
  }
  Function functor() const { return held_.function; }
  transform_iterator<Function, detail::Raw<Base>, Reference, Value> raw_form() const {
    return {detail::raw(this->base_), held_.function};
  }

 private:
  detail::Held<Function> held_;
};

template <class Elements, class Indices>
class permutation_iterator
    : public detail::Wrapper<permutation_iterator<Elements, Indices>, Indices,
                             iterator_value_t<Elements>, iterator_reference_t<Elements>,
                             detail::side_of<Elements> | detail::side_of<Indices>> {
 public:
  permutation_iterator() = default;
  permutation_iterator(Elements elements, Indices indices)
      : permutation_iterator::Wrapper(indices), elements_(elements) {}

  iterator_reference_t<Elements> operator[](ptrdiff_t i) const {
    return elements_[static_cast<iterator_value_t<Indices>>(this->base_[i])];
  }
  permutation_iterator<detail::Raw<Elements>, detail::Raw<Indices>> raw_form() const {
    return {detail::raw(elements_), detail::raw(this->base_)};
  }
  void check(const detail::cccl::Call& call, ptrdiff_t count) const {
    detail::check_range(call, this->base_, count);
    detail::check_range(call, elements_, 0);
  }

 private:
  Elements elements_;
};

template <class Base>
class reverse_iterator : public detail::Iterator<reverse_iterator<Base>, iterator_value_t<Base>,
                                                 iterator_reference_t<Base>> {
 public:
  static constexpr int kSide = detail::side_of<Base>;

  reverse_iterator() = default;
  explicit reverse_iterator(Base base) : base_(base) {}
  template <class Other, class = std::enable_if_t<std::is_convertible_v<Other, Base>>>
  reverse_iterator(const reverse_iterator<Other>& other) : base_(other.base()) {}

  Base base() const { return base_; }
  iterator_reference_t<Base> operator[](ptrdiff_t i) const { return base_[-i - 1]; }
  void move(ptrdiff_t steps) { base_ -= steps; }
  template <class Other>
  ptrdiff_t minus(const reverse_iterator<Other>& other) const {
    return other.base() - base_;
  }
  auto raw_form() const { return reverse_iterator<detail::Raw<Base>>(detail::raw(base_)); }
  void check(const detail::cccl::Call& call, ptrdiff_t count) const {
    detail::check_range(call, base_ - count, count);
  }

 private:
  Base base_{};
};

template <class T>
counting_iterator<T> make_counting_iterator(T first) {
  return counting_iterator<T>(first);
}
template <class T>
constant_iterator<T> make_constant_iterator(T value, ptrdiff_t place = 0) {
  return {value, place};
}
template <class Function, class Base>
transform_iterator<Function, Base> make_transform_iterator(Base base, Function function) {
  return {base, function};
}
template <class Elements, class Indices>
permutation_iterator<Elements, Indices> make_permutation_iterator(Elements elements,
                                                                  Indices indices) {
  return {elements, indices};
}
template <class Base>
reverse_iterator<Base> make_reverse_iterator(Base base) {
  return reverse_iterator<Base>(base);
}

}  // namespace thrust
