// zip_iterator, which walks several ranges at once, and whose elements are tuples.
#pragma once

#include "iterators.h"

namespace thrust {

template <class Tuple>
class zip_iterator;

template <class... Base>
class zip_iterator<tuple<Base...>>
    : public detail::Iterator<zip_iterator<tuple<Base...>>, tuple<iterator_value_t<Base>...>,
                              tuple<iterator_reference_t<Base>...>> {
  using Indices = std::index_sequence_for<Base...>;
  using Element = tuple<iterator_reference_t<Base>...>;

 public:
  using iterator_tuple = tuple<Base...>;
  static constexpr int kSide = (detail::side_of<Base> | ...);

  zip_iterator() = default;
  zip_iterator(const tuple<Base...>& bases) : bases_(bases) {}
  zip_iterator(Base... bases) : bases_(bases...) {}
  template <class Other, class = std::enable_if_t<std::is_convertible_v<Other, tuple<Base...>>>>
  zip_iterator(const zip_iterator<Other>& other) : bases_(other.get_iterator_tuple()) {}

  const tuple<Base...>& get_iterator_tuple() const { return bases_; }
  Element operator[](ptrdiff_t i) const { return element(i, Indices{}); }
  void move(ptrdiff_t steps) { move_each(steps, Indices{}); }
  template <class Other>
  ptrdiff_t minus(const zip_iterator<Other>& other) const {
    return get<0>(bases_) - get<0>(other.get_iterator_tuple());
  }
  zip_iterator<tuple<detail::Raw<Base>...>> raw_form() const {
    const auto raw_each = [](const Base&... base) {
      return tuple<detail::Raw<Base>...>(detail::raw(base)...);
    };
    return cuda::std::apply(raw_each, bases_);
  }
  // A stencil zips shifted ranges, and its function leaves alone the elements beyond their ends. So
  // on the GPU, where each access is checked, only the side is checked here.
  void check(const detail::cccl::Call& call, ptrdiff_t count) const {
    if (call.is_for_gpu) count = 0;
    cuda::std::apply([&](const Base&... base) { (detail::check_range(call, base, count), ...); },
                     bases_);
  }

 private:
  template <size_t... kPlace>
  [[gnu::always_inline]] Element element(ptrdiff_t i, std::index_sequence<kPlace...>) const {
    return Element(get<kPlace>(bases_)[i]...);
  }
  template <size_t... kPlace>
  void move_each(ptrdiff_t steps, std::index_sequence<kPlace...>) {
    ((void)(get<kPlace>(bases_) += steps), ...);
  }

  tuple<Base...> bases_;
};
template <class... Base>
zip_iterator(Base...) -> zip_iterator<tuple<Base...>>;
template <class... Base>
zip_iterator(tuple<Base...>) -> zip_iterator<tuple<Base...>>;

template <class... Base>
zip_iterator<tuple<Base...>> make_zip_iterator(tuple<Base...> bases) {
  return bases;
}
template <class... Base>
zip_iterator<tuple<Base...>> make_zip_iterator(Base... bases) {
  return tuple<Base...>(bases...);
}

// Calls a function with the members of a tuple as its arguments.
template <class Function>
class zip_function {
 public:
  zip_function(Function function) : function_(function) {}
  template <class Tuple>
  decltype(auto) operator()(Tuple&& members) const {
    return cuda::std::apply(function_, static_cast<Tuple&&>(members));
  }

 private:
  mutable Function function_;
};

template <class Function>
zip_function<Function> make_zip_function(Function function) {
  return function;
}

}  // namespace thrust
