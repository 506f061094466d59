// The two base classes from which a program makes iterators of its own.
#pragma once

#include "iterator_base.h"

namespace thrust {

struct random_access_traversal_tag {};

// A derived iterator makes this class its friend, and keeps these functions private.
class iterator_core_access {
 public:
  template <class Derived>
  static decltype(auto) dereference(const Derived& at) {
    return at.dereference();
  }
  template <class Derived>
  static void advance(Derived& at, ptrdiff_t steps) {
    at.advance(steps);
  }
  template <class Derived>
  static ptrdiff_t distance(const Derived& from, const Derived& to) {
    return from.distance_to(to);
  }
};

template <class Derived, class Value, class System, class Traversal, class Reference,
          class Difference = ptrdiff_t>
class iterator_facade : public detail::Iterator<Derived, std::remove_cv_t<Value>, Reference> {
 public:
  static constexpr int kSide = std::is_same_v<System, host_system_tag>     ? detail::kHost
                               : std::is_same_v<System, device_system_tag> ? detail::kDevice
                                                                           : detail::kEitherSide;

  Reference operator*() const { return iterator_core_access::dereference(derived()); }
  Reference operator[](ptrdiff_t i) const { return *(derived() + i); }
  void move(ptrdiff_t steps) { iterator_core_access::advance(derived(), steps); }
  ptrdiff_t minus(const Derived& other) const {
    return iterator_core_access::distance(other, derived());
  }

 protected:
  Derived& derived() { return static_cast<Derived&>(*this); }
  const Derived& derived() const { return static_cast<const Derived&>(*this); }
};

template <class Derived, class Base, class Value = use_default, class System = use_default,
          class Traversal = use_default, class Reference = use_default,
          class Difference = use_default>
class iterator_adaptor
    : public iterator_facade<Derived, detail::or_default<Value, iterator_value_t<Base>>,
                             detail::or_default<System, typename iterator_system<Base>::type>,
                             Traversal, detail::or_default<Reference, iterator_reference_t<Base>>> {
  friend class iterator_core_access;

 public:
  using base_type = Base;

  iterator_adaptor() = default;
  explicit iterator_adaptor(const Base& base) : base_(base) {}
  const Base& base() const { return base_; }

 protected:
  Base& base_reference() { return base_; }
  const Base& base_reference() const { return base_; }

 private:
  detail::or_default<Reference, iterator_reference_t<Base>> dereference() const { return *base_; }
  void advance(ptrdiff_t steps) { base_ += steps; }
  ptrdiff_t distance_to(const Derived& other) const { return other.base() - base_; }

  Base base_{};
};

}  // namespace thrust
