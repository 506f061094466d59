// The algorithms that make one answer of a whole range.
#pragma once

#include "elementwise.h"

namespace thrust::detail::run {

using cuda::std::equal_to, cuda::std::less, cuda::std::plus;

template <class Op, class T>
constexpr cccl::Combine combine_of() {
  return is_function_object<Op, plus, T>            ? cccl::Combine::plus
         : is_function_object<Op, cuda::minimum, T> ? cccl::Combine::minimum
         : is_function_object<Op, cuda::maximum, T> ? cccl::Combine::maximum
                                                    : cccl::Combine::other;
}

// The type in which a GPU keeps a running total.
template <class Op, class Start, class In>
using TotalOf = std::decay_t<std::invoke_result_t<Op&, Start&, iterator_value_t<In>&>>;

// Leaves the total of a range that is not empty in `sums[0]`. It adds in a tree, so that a sum of
// floats is about as accurate as a GPU's. The native code uses the same tree.
template <class In, class Op, class Total>
void reduce_in_tree(const cccl::Call& call, In in, ptrdiff_t count, Op op, Total* sums) {
  constexpr ptrdiff_t kFan = cccl::kReductionFan;
  const ptrdiff_t groups = (count + kFan - 1) / kFan;
  detail::launch_indices(call, groups, [=](ptrdiff_t group) mutable {
    const ptrdiff_t end = (group + 1) * kFan < count ? (group + 1) * kFan : count;
    Total total = in[group * kFan];
    for (ptrdiff_t i = group * kFan + 1; i < end; ++i) total = op(total, in[i]);
    ::new (static_cast<void*>(sums + group)) Total(total);
  });
  for (ptrdiff_t gap = 1; gap < groups; gap *= kFan) {
    const ptrdiff_t span = gap * kFan;
    detail::launch_indices(call, (groups + span - 1) / span, [=](ptrdiff_t group) mutable {
      Total& total = sums[group * span];
      for (ptrdiff_t i = group * span + gap; i < (group + 1) * span && i < groups; i += gap)
        total = op(total, sums[i]);
    });
  }
}

// Queues a reduction whose result stays on the GPU.
template <class In, class Out, class T, class Op>
void reduce_to(const GpuCall& call, In first, ptrdiff_t count, Out out, T start, Op op) {
  using Total = TotalOf<Op, T, In>;
  if (count == 0)
    return detail::each(
        call, 1, [=](auto&& to) { to = start; }, out);
  detail::check_range(call, first, count);
  const Scratch<Total> sums(call, (count + cccl::kReductionFan - 1) / cccl::kReductionFan);
  bool is_done = false;
  if constexpr (holds_numbers<In> && holds_numbers<Total*>) {
    is_done = cccl::reduce_natively(call, detail::numbers(first, count), combine_of<Op, Total>(),
                                    detail::numbers(sums.data(), 1));
  }
  if (!is_done) run::reduce_in_tree(call, detail::raw(first), count, op, sums.data());
  detail::each(
      call, 1, [=](Total& total, auto&& to) mutable { to = op(start, total); }, sums.data(), out);
}

template <bool G, class In, class T = iterator_value_t<In>, class Op = plus<T>>
T reduce(const Call<G>& call, In first, In last, T start = T(), Op op = {}) {
  const ptrdiff_t count = detail::length(call, first, last);
  if constexpr (G) {
    if (call.is_for_gpu) {
      const Scratch<T> result(call, 1);
      run::reduce_to(call, first, count, result.data(), start, op);
      return result.fetch();
    }
  }
  auto at = detail::raw(first);
  for (ptrdiff_t i = 0; i < count; ++i, ++at) start = op(start, *at);
  return start;
}

template <bool G, class In, class Function, class T, class Op>
T transform_reduce(const Call<G>& call, In first, In last, Function function, T start, Op op) {
  return run::reduce(call, thrust::make_transform_iterator(first, function),
                     thrust::make_transform_iterator(last, function), start, op);
}

template <bool G, class In, class Second, class T, class Add = plus<T>,
          class Multiply = cuda::std::multiplies<T>>
T inner_product(const Call<G>& call, In first, In last, Second second, T start, Add add = {},
                Multiply multiply = {}) {
  return run::transform_reduce(call, thrust::make_zip_iterator(first, second),
                               thrust::make_zip_iterator(last, second),
                               thrust::make_zip_function(multiply), start, add);
}

// Runs a search on the call's side, and returns the place that it found.
template <bool G, class In, class Search>
In find_with(const Call<G>& call, In first, In last, Search search) {
  detail::check_input(call, first, last);
  return detail::reached(call, first, detail::alone(call, search, first, last));
}

template <bool G, class In, class Test>
ptrdiff_t count_if(const Call<G>& call, In first, In last, Test test) {
  const auto one_if = [=](auto&& value) mutable -> ptrdiff_t {
    return test(WARPUP_PASS(value)) ? 1 : 0;
  };
  if constexpr (G) {
    return run::transform_reduce(call, first, last, one_if, ptrdiff_t{0}, plus<ptrdiff_t>());
  } else {
    ptrdiff_t passed = 0;
    run::for_each(call, first, last, [&](auto&& value) { passed += test(value) ? 1 : 0; });
    return passed;
  }
}
template <bool G, class In, class T>
ptrdiff_t count(const Call<G>& call, In first, In last, T value) {
  return run::count_if(call, first, last, Equals<T>{value});
}

template <bool G, class In, class Test>
In find_if(const Call<G>& call, In first, In last, Test test) {
  return run::find_with(call, first, last, [=](auto at, auto end) mutable {
    while (at != end && !test(*at)) ++at;
    return at;
  });
}
template <bool G, class In, class Test>
In find_if_not(const Call<G>& call, In first, In last, Test test) {
  return run::find_if(call, first, last, cuda::std::not_fn(test));
}
template <bool G, class In, class T>
In find(const Call<G>& call, In first, In last, T value) {
  return run::find_if(call, first, last, Equals<T>{value});
}
template <bool G, class In, class Test>
In partition_point(const Call<G>& call, In first, In last, Test test) {
  return run::find_if_not(call, first, last, test);
}

template <bool G, class In, class Test>
bool any_of(const Call<G>& call, In first, In last, Test test) {
  return run::find_if(call, first, last, test) != last;
}
template <bool G, class In, class Test>
bool none_of(const Call<G>& call, In first, In last, Test test) {
  return run::find_if(call, first, last, test) == last;
}
template <bool G, class In, class Test>
bool all_of(const Call<G>& call, In first, In last, Test test) {
  return run::find_if_not(call, first, last, test) == last;
}
template <bool G, class In, class Test>
bool is_partitioned(const Call<G>& call, In first, In last, Test test) {
  return run::none_of(call, run::find_if_not(call, first, last, test), last, test);
}

// The first of the elements that no other comes before.
template <bool G, class In, class Less = less<>>
In min_element(const Call<G>& call, In first, In last, Less is_less = {}) {
  return run::find_with(call, first, last, [=](auto at, auto end) mutable {
    auto best = at;
    if (at == end) return best;
    for (iterator_value_t<In> least = *at; ++at != end;) {
      if (!is_less(*at, least)) continue;
      best = at;
      least = *at;
    }
    return best;
  });
}
template <bool G, class In, class Less = less<>>
In max_element(const Call<G>& call, In first, In last, Less is_less = {}) {
  return run::min_element(call, first, last,
                          [=](auto&& a, auto&& b) mutable { return is_less(b, a); });
}
template <bool G, class In, class Less = less<>>
pair<In, In> minmax_element(const Call<G>& call, In first, In last, Less is_less = {}) {
  return {run::min_element(call, first, last, is_less),
          run::max_element(call, first, last, is_less)};
}

template <bool G, class In, class Less = less<>>
In is_sorted_until(const Call<G>& call, In first, In last, Less is_less = {}) {
  return run::find_with(call, first, last, [=](auto at, auto end) mutable {
    if (at == end) return at;
    for (auto previous = at; ++at != end && !is_less(*at, *previous);) ++previous;
    return at;
  });
}
template <bool G, class In, class Less = less<>>
bool is_sorted(const Call<G>& call, In first, In last, Less is_less = {}) {
  return run::is_sorted_until(call, first, last, is_less) == last;
}

template <bool G, class In, class Second, class Equal = equal_to<>>
pair<In, Second> mismatch(const Call<G>& call, In first, In last, Second second,
                          Equal are_equal = {}) {
  if (const ptrdiff_t count = detail::length(call, first, last); count > 0)
    detail::check_range(call, second, count);
  const auto search = [=](auto a, auto end, auto b) mutable {
    ptrdiff_t passed = 0;
    for (; a != end && are_equal(*a, *b); ++a, ++b) ++passed;
    return passed;
  };
  const ptrdiff_t same = detail::alone(call, search, first, last, second);
  return {detail::after(first, same), detail::after(second, same)};
}
template <bool G, class In, class Second, class Equal = equal_to<>>
bool equal(const Call<G>& call, In first, In last, Second second, Equal are_equal = {}) {
  return run::mismatch(call, first, last, second, are_equal).first == last;
}

}  // namespace thrust::detail::run
