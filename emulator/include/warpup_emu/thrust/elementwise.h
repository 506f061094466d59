// The algorithms that treat each element apart from the others.
#pragma once

#include "copy.h"

// As std::forward, without the cost of a call in code that is not optimized.
#define WARPUP_PASS(argument) static_cast<decltype(argument)>(argument)

namespace thrust::detail::run {

template <bool G, class In, class Function>
In for_each_n(const Call<G>& call, In first, ptrdiff_t count, Function function) {
  detail::each(
      call, count, [=](auto&& value) mutable { function(WARPUP_PASS(value)); }, first);
  return detail::after(first, count);
}
template <bool G, class In, class Function>
In for_each(const Call<G>& call, In first, In last, Function function) {
  return run::for_each_n(call, first, detail::length(call, first, last), function);
}

template <bool G, class Out, class T>
Out fill_n(const Call<G>& call, Out first, ptrdiff_t count, const T& value) {
  using Value = iterator_value_t<Out>;
  if constexpr (is_contiguous<Out> && std::is_trivially_copyable_v<Value> &&
                (std::is_same_v<T, Value> || std::is_arithmetic_v<Value>)) {
    const Value converted = value;
    if (count > 0) detail::check_range(call, first, count);
    if (count > 0 &&
        cccl::fill_natively(call, detail::raw(first), count, &converted, sizeof(Value)))
      return first + count;
  }
  detail::each(
      call, count, [=](auto&& to) { to = value; }, first);
  return detail::after(first, count);
}
template <bool G, class Out, class T>
void fill(const Call<G>& call, Out first, Out last, const T& value) {
  run::fill_n(call, first, detail::length(call, first, last), value);
}

template <bool G, class Out, class Generator>
Out generate_n(const Call<G>& call, Out first, ptrdiff_t count, Generator generator) {
  detail::each(
      call, count, [=](auto&& to) mutable { to = generator(); }, first);
  return detail::after(first, count);
}
template <bool G, class Out, class Generator>
void generate(const Call<G>& call, Out first, Out last, Generator generator) {
  run::generate_n(call, first, detail::length(call, first, last), generator);
}

template <bool G, class In, class Out, class Function>
Out transform(const Call<G>& call, In first, In last, Out out, Function function) {
  const ptrdiff_t count = detail::length(call, first, last);
  const auto body = [=](auto&& a, auto&& to) mutable { to = function(WARPUP_PASS(a)); };
  detail::each(call, count, body, first, out);
  return detail::after(out, count);
}
template <bool G, class In, class Second, class Out, class Function>
Out transform(const Call<G>& call, In first, In last, Second second, Out out, Function function) {
  const ptrdiff_t count = detail::length(call, first, last);
  const auto body = [=](auto&& a, auto&& b, auto&& to) mutable {
    to = function(WARPUP_PASS(a), WARPUP_PASS(b));
  };
  detail::each(call, count, body, first, second, out);
  return detail::after(out, count);
}

template <bool G, class In, class Stencil, class Out, class Function, class Test>
Out transform_if(const Call<G>& call, In first, In last, Stencil stencil, Out out,
                 Function function, Test test) {
  const ptrdiff_t count = detail::length(call, first, last);
  const auto body = [=](auto&& a, auto&& flag, auto&& to) mutable {
    if (test(WARPUP_PASS(flag))) to = function(WARPUP_PASS(a));
  };
  detail::each(call, count, body, first, stencil, out);
  return detail::after(out, count);
}
template <bool G, class In, class Out, class Function, class Test>
Out transform_if(const Call<G>& call, In first, In last, Out out, Function function, Test test) {
  return run::transform_if(call, first, last, first, out, function, test);
}
template <bool G, class In, class Second, class Stencil, class Out, class Function, class Test>
Out transform_if(const Call<G>& call, In first, In last, Second second, Stencil stencil, Out out,
                 Function function, Test test) {
  return run::transform_if(call, thrust::make_zip_iterator(first, second),
                           thrust::make_zip_iterator(last, second), stencil, out,
                           thrust::make_zip_function(function), test);
}

template <bool G, class Out, class Function>
void tabulate(const Call<G>& call, Out first, Out last, Function function) {
  const counting_iterator<ptrdiff_t> index(0);
  run::transform(call, index, index + detail::length(call, first, last), first, function);
}

template <bool G, class Out, class T = iterator_value_t<Out>>
void sequence(const Call<G>& call, Out first, Out last, T start = 0, T step = 1) {
  if constexpr (holds_numbers<Out> && std::is_arithmetic_v<T>) {
    // Native code counts in whole numbers, and a float has all of them only up to 2^24.
    const ptrdiff_t count = detail::length(call, first, last);
    const bool is_whole =
        std::is_integral_v<T> ? std::is_signed_v<T> || step == 1 : start == 0 && step == 1;
    if (count > 0 && is_whole &&
        cccl::count_up_natively(call, detail::numbers(first, count), start, step))
      return;
  }
  run::tabulate(call, first, last, [=](ptrdiff_t i) { return start + step * static_cast<T>(i); });
}

template <bool G, class Out, class Stencil, class Test, class T>
void replace_if(const Call<G>& call, Out first, Out last, Stencil stencil, Test test, T value) {
  run::transform_if(
      call, first, last, stencil, first, [=](auto&&) { return value; }, test);
}
template <bool G, class Out, class Test, class T>
void replace_if(const Call<G>& call, Out first, Out last, Test test, T value) {
  run::replace_if(call, first, last, first, test, value);
}

template <class T>
struct Equals {
  template <class U>
  bool operator()(const U& other) const {
    return other == value;
  }
  T value;
};

template <bool G, class Out, class T>
void replace(const Call<G>& call, Out first, Out last, T old, T value) {
  run::replace_if(call, first, last, Equals<T>{old}, value);
}

template <bool G, class In, class Stencil, class Out, class Test, class T>
Out replace_copy_if(const Call<G>& call, In first, In last, Stencil stencil, Out out, Test test,
                    T value) {
  using Value = iterator_value_t<In>;
  return run::transform(call, first, last, stencil, out, [=](auto&& a, auto&& flag) mutable {
    return test(WARPUP_PASS(flag)) ? Value(value) : Value(a);
  });
}
template <bool G, class In, class Out, class Test, class T>
Out replace_copy_if(const Call<G>& call, In first, In last, Out out, Test test, T value) {
  return run::replace_copy_if(call, first, last, first, out, test, value);
}
template <bool G, class In, class Out, class T>
Out replace_copy(const Call<G>& call, In first, In last, Out out, T old, T value) {
  return run::replace_copy_if(call, first, last, out, Equals<T>{old}, value);
}

template <bool G, class Map, class In, class Out>
Out gather(const Call<G>& call, Map map, Map map_end, In in, Out out) {
  return run::copy(call, thrust::make_permutation_iterator(in, map),
                   thrust::make_permutation_iterator(in, map_end), out);
}
template <bool G, class In, class Map, class Out>
void scatter(const Call<G>& call, In first, In last, Map map, Out out) {
  run::copy(call, first, last, thrust::make_permutation_iterator(out, map));
}

// Where the stencil says no, the map's index may be anything, so it is not followed.
template <bool G, class Map, class Stencil, class In, class Out, class Test = cuda::std::identity>
Out gather_if(const Call<G>& call, Map map, Map map_end, Stencil stencil, In in, Out out,
              Test test = {}) {
  detail::check_range(call, in, 0);
  const auto element = [from = detail::raw(in)](ptrdiff_t i) -> iterator_value_t<In> {
    return from[i];
  };
  return run::transform_if(call, map, map_end, stencil, out, element, test);
}
template <bool G, class In, class Map, class Stencil, class Out, class Test = cuda::std::identity>
void scatter_if(const Call<G>& call, In first, In last, Map map, Stencil stencil, Out out,
                Test test = {}) {
  detail::check_range(call, out, 0);
  const auto body = [=, to = detail::raw(out)](auto&& value, auto&& index, auto&& flag) mutable {
    if (test(WARPUP_PASS(flag))) to[index] = value;
  };
  detail::each(call, detail::length(call, first, last), body, first, map, stencil);
}

template <bool G, class First, class Second>
Second swap_ranges(const Call<G>& call, First first, First last, Second second) {
  const ptrdiff_t count = detail::length(call, first, last);
  const auto body = [](auto&& a, auto&& b) {
    const iterator_value_t<First> held = a;
    a = b;
    b = held;
  };
  detail::each(call, count, body, first, second);
  return detail::after(second, count);
}

template <bool G, class Range>
void reverse(const Call<G>& call, Range first, Range last) {
  run::swap_ranges(call, first, first + detail::length(call, first, last) / 2,
                   thrust::make_reverse_iterator(last));
}
template <bool G, class In, class Out>
Out reverse_copy(const Call<G>& call, In first, In last, Out out) {
  return run::copy(call, thrust::make_reverse_iterator(last), thrust::make_reverse_iterator(first),
                   out);
}

template <bool G, class In, class Out>
Out copy_n(const Call<G>& call, In first, ptrdiff_t count, Out out) {
  return run::copy(call, first, detail::after(first, count), out);
}

template <bool G, class Out, class T>
Out uninitialized_fill_n(const Call<G>& call, Out first, ptrdiff_t count, const T& value) {
  using Value = iterator_value_t<Out>;
  if constexpr (std::is_trivially_copyable_v<Value>) {
    return run::fill_n(call, first, count, Value(value));
  } else {
    detail::each(
        call, count, [=](Value& to) { ::new (static_cast<void*>(&to)) Value(value); }, first);
    return detail::after(first, count);
  }
}
template <bool G, class Out, class T>
void uninitialized_fill(const Call<G>& call, Out first, Out last, const T& value) {
  run::uninitialized_fill_n(call, first, detail::length(call, first, last), value);
}
template <bool G, class In, class Out>
Out uninitialized_copy(const Call<G>& call, In first, In last, Out out) {
  using Value = iterator_value_t<Out>;
  const ptrdiff_t count = detail::length(call, first, last);
  const auto body = [](auto&& from, Value& to) { ::new (static_cast<void*>(&to)) Value(from); };
  detail::each(call, count, body, first, out);
  return detail::after(out, count);
}

}  // namespace thrust::detail::run
