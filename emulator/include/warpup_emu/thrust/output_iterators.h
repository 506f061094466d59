// The iterators that change, or throw away, what is written to them.
#pragma once

#include "iterators.h"

namespace thrust {
namespace detail {

struct Discarded {
  Discarded() = default;
  template <class T>
  Discarded(const T&) {}
};

template <class Function, class Output>
struct TransformedOutput {
  template <class T>
  void operator=(const T& value) const {
    *at = function(value);
  }
  mutable Function function;
  mutable Output at;
};

template <class Read, class Write, class Base>
struct TransformedElement {
  operator Result<Read, Base>() const { return read(*at); }
  template <class T>
  void operator=(const T& value) const {
    *at = write(value);
  }
  void operator=(const TransformedElement& other) const { *at = write(other.read(*other.at)); }
  mutable Read read;
  mutable Write write;
  mutable Base at;
};

template <class Function>
struct TabulatedOutput {
  template <class T>
  void operator=(const T& value) const {
    function(index, value);
  }
  mutable Function function;
  ptrdiff_t index;
};

}  // namespace detail

template <class System = use_default>
class discard_iterator : public detail::Wrapper<discard_iterator<System>, ptrdiff_t,
                                                detail::Discarded, detail::Discarded> {
 public:
  discard_iterator(ptrdiff_t place = 0) : discard_iterator::Wrapper(place) {}
  detail::Discarded operator[](ptrdiff_t) const { return {}; }
};

template <class Function, class Base>
class transform_output_iterator
    : public detail::Wrapper<transform_output_iterator<Function, Base>, Base, detail::Discarded,
                             detail::TransformedOutput<Function, Base>> {
 public:
  transform_output_iterator(const Base& base, Function function)
      : transform_output_iterator::Wrapper(base), held_(function) {}

  detail::TransformedOutput<Function, Base> operator[](ptrdiff_t i) const {
    return {held_.function, this->base_ + i};
  }
  transform_output_iterator<Function, detail::Raw<Base>> raw_form() const {
    return {detail::raw(this->base_), held_.function};
  }

 private:
  detail::Held<Function> held_;
};

template <class Read, class Write, class Base>
class transform_input_output_iterator
    : public detail::Wrapper<transform_input_output_iterator<Read, Write, Base>, Base,
                             detail::Result<Read, Base>,
                             detail::TransformedElement<Read, Write, Base>> {
 public:
  transform_input_output_iterator(const Base& base, Read read, Write write)
      : transform_input_output_iterator::Wrapper(base), read_(read), write_(write) {}

  detail::TransformedElement<Read, Write, Base> operator[](ptrdiff_t i) const {
    return {read_.function, write_.function, this->base_ + i};
  }
  transform_input_output_iterator<Read, Write, detail::Raw<Base>> raw_form() const {
    return {detail::raw(this->base_), read_.function, write_.function};
  }

 private:
  detail::Held<Read> read_;
  detail::Held<Write> write_;
};

// Hands each value to a function, with its index.
template <class Function>
class tabulate_output_iterator
    : public detail::Wrapper<tabulate_output_iterator<Function>, ptrdiff_t, detail::Discarded,
                             detail::TabulatedOutput<Function>> {
 public:
  tabulate_output_iterator(Function function) : held_(function) {}
  detail::TabulatedOutput<Function> operator[](ptrdiff_t i) const {
    return {held_.function, this->base_ + i};
  }

 private:
  detail::Held<Function> held_;
};

inline discard_iterator<> make_discard_iterator(ptrdiff_t place = 0) { return {place}; }
template <class Function, class Base>
transform_output_iterator<Function, Base> make_transform_output_iterator(Base base,
                                                                         Function function) {
  return {base, function};
}
template <class Read, class Write, class Base>
transform_input_output_iterator<Read, Write, Base> make_transform_input_output_iterator(
    Base base, Read read, Write write) {
  return {base, read, write};
}
template <class Function>
tabulate_output_iterator<Function> make_tabulate_output_iterator(Function function) {
  return {function};
}

}  // namespace thrust
