// The algorithms on ranges that are sorted: merges, set operations and binary searches.
#pragma once

#include "sorting.h"

namespace thrust::detail::run {

// Which elements of two sorted ranges go to the output.
struct Keeps {
  bool only_in_first, only_in_second, in_both;
  bool pairs_equal_ones = true;  // otherwise, an equal element counts as only in the first
};

template <bool G, class A, class B, class Out, class Less>
Out combine(const Call<G>& call, A first, A first_end, B second, B second_end, Out out,
            Less is_less, Keeps keeps) {
  detail::check_input(call, first, first_end);
  detail::check_input(call, second, second_end);
  const auto body = [=](auto a, auto a_end, auto b, auto b_end, auto to) mutable {
    const auto pass = [&](auto& at, bool is_kept) {
      if (is_kept) *to = *at, ++to;
      ++at;
    };
    while (a != a_end || b != b_end) {
      if (a == a_end || (b != b_end && is_less(*b, *a))) {
        pass(b, keeps.only_in_second);
      } else if (b == b_end || !keeps.pairs_equal_ones || is_less(*a, *b)) {
        pass(a, keeps.only_in_first);
      } else {
        pass(a, keeps.in_both);
        ++b;
      }
    }
    return to;
  };
  return detail::reached(call, out,
                         detail::alone(call, body, first, first_end, second, second_end, out));
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define WARPUP_OF_TWO_RANGES(name, ...)                                                   \
  template <bool G, class A, class B, class Out, class Less = less<>>                     \
  Out name(const Call<G>& call, A a, A a_end, B b, B b_end, Out out, Less is_less = {}) { \
    return run::combine(call, a, a_end, b, b_end, out, is_less, {__VA_ARGS__});           \
  }
// NOLINTEND(bugprone-macro-parentheses)
WARPUP_OF_TWO_RANGES(merge, true, true, true, false)
WARPUP_OF_TWO_RANGES(set_union, true, true, true)
WARPUP_OF_TWO_RANGES(set_intersection, false, false, true)
WARPUP_OF_TWO_RANGES(set_difference, true, false, false)
WARPUP_OF_TWO_RANGES(set_symmetric_difference, true, true, false)
#undef WARPUP_OF_TWO_RANGES

template <bool G, class A, class B, class AValues, class BValues, class KeysOut, class Out,
          class Less = less<>>
pair<KeysOut, Out> merge_by_key(const Call<G>& call, A a, A a_end, B b, B b_end, AValues a_values,
                                BValues b_values, KeysOut keys_out, Out out, Less is_less = {}) {
  const auto left = thrust::make_zip_iterator(a, a_values);
  const auto right = thrust::make_zip_iterator(b, b_values);
  const auto end = run::merge(call, left, left + (a_end - a), right, right + (b_end - b),
                              thrust::make_zip_iterator(keys_out, out), ByKey<Less>{is_less});
  return {get<0>(end.get_iterator_tuple()), get<1>(end.get_iterator_tuple())};
}

// The number of elements at the start of a range that pass a test, if all of those come first.
template <class In, class Test>
ptrdiff_t bisect(In& first, ptrdiff_t count, Test test) {
  ptrdiff_t low = 0, high = count;
  while (low < high) {
    const ptrdiff_t middle = low + (high - low) / 2;
    if (test(first[middle]))
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

template <bool G, class In, class T, class Less = less<>>
In lower_bound(const Call<G>& call, In first, In last, T value, Less is_less = {}) {
  return run::find_with(call, first, last, [=](auto at, auto end) mutable {
    return at + run::bisect(at, end - at, [&](auto&& element) { return is_less(element, value); });
  });
}
template <bool G, class In, class T, class Less = less<>>
In upper_bound(const Call<G>& call, In first, In last, T value, Less is_less = {}) {
  return run::lower_bound(call, first, last, value,
                          [=](auto&& a, auto&& b) mutable { return !is_less(b, a); });
}
template <bool G, class In, class T, class Less = less<>>
pair<In, In> equal_range(const Call<G>& call, In first, In last, T value, Less is_less = {}) {
  return {run::lower_bound(call, first, last, value, is_less),
          run::upper_bound(call, first, last, value, is_less)};
}
template <bool G, class In, class T, class Less = less<>>
bool binary_search(const Call<G>& call, In first, In last, T value, Less is_less = {}) {
  const auto found = run::equal_range(call, first, last, value, is_less);
  return found.first != found.second;
}

// The forms that search for each value of a second range.
template <bool G, class In, class Values, class Out, class Less = less<>>
Out lower_bound(const Call<G>& call, In first, In last, Values values, Values values_end, Out out,
                Less is_less = {}) {
  const auto search = [=, in = detail::raw(first), count = detail::length(call, first, last)](
                          const iterator_value_t<Values>& value) mutable {
    return run::bisect(in, count, [&](auto&& element) { return is_less(element, value); });
  };
  return run::transform(call, values, values_end, out, search);
}
template <bool G, class In, class Values, class Out, class Less = less<>>
Out upper_bound(const Call<G>& call, In first, In last, Values values, Values values_end, Out out,
                Less is_less = {}) {
  return run::lower_bound(call, first, last, values, values_end, out,
                          [=](auto&& a, auto&& b) mutable { return !is_less(b, a); });
}
template <bool G, class In, class Values, class Out, class Less = less<>>
Out binary_search(const Call<G>& call, In first, In last, Values values, Values values_end, Out out,
                  Less is_less = {}) {
  const auto search = [=, in = detail::raw(first), count = detail::length(call, first, last)](
                          const iterator_value_t<Values>& value) mutable {
    const ptrdiff_t at =
        run::bisect(in, count, [&](auto&& element) { return is_less(element, value); });
    return at < count && !is_less(value, in[at]);
  };
  return run::transform(call, values, values_end, out, search);
}

}  // namespace thrust::detail::run
