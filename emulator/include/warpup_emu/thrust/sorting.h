// Sorting, and the algorithms on ranges that are sorted.
#pragma once

#include <functional>

#include "compaction.h"

namespace thrust::detail::run {

template <class Less, class T>
inline constexpr bool sorts_up =
    is_function_object<Less, less, T> || is_function_object<Less, std::less, T>;
template <class Less, class T>
inline constexpr bool sorts_down =
    is_function_object<Less, cuda::std::greater, T> || is_function_object<Less, std::greater, T>;

// Only the comparisons run as checked code.
template <bool G, class T, class Less>
void sort_array(const Call<G>& call, T* first, ptrdiff_t count, Less is_less) {
  if constexpr (!G && !std::is_trivially_copyable_v<T>) {
    if (!::warpup_emu::is_on_device()) return std::stable_sort(first, first + count, is_less);
  }
  const auto body = [=](T* elements) mutable {
    const cccl::IsLess compare = [](void* comparison, void* a, void* b) -> bool {
      return (*static_cast<Less*>(comparison))(*static_cast<T*>(a), *static_cast<T*>(b));
    };
    cccl::sort_elements(elements, count, sizeof(T), compare, &is_less);
  };
  detail::alone(call, body, first);
}

template <bool G, class Range, class Less = less<>>
void stable_sort(const Call<G>& call, Range first, Range last, Less is_less = {}) {
  using T = iterator_value_t<Range>;
  const ptrdiff_t count = detail::length(call, first, last);
  if (count < 2) return;
  if constexpr (holds_numbers<Range> && (sorts_up<Less, T> || sorts_down<Less, T>)) {
    if (cccl::sort_natively(call, detail::numbers(first, count), {sorts_down<Less, T>}, nullptr, 0))
      return;
  }
  if constexpr (is_contiguous<Range>) {
    run::sort_array(call, detail::raw(first), count, is_less);
  } else {
    const Copied<T> copied(call, first, count);
    run::sort_array(call, copied.data(), count, is_less);
    run::copy_n(call, copied.data(), count, first);
  }
}
template <bool G, class Range, class Less = less<>>
void sort(const Call<G>& call, Range first, Range last, Less is_less = {}) {
  run::stable_sort(call, first, last, is_less);
}

template <class Less>
struct ByKey {
  template <class A, class B>
  bool operator()(A&& a, B&& b) {
    return is_less(get<0>(a), get<0>(b));
  }
  Less is_less;
};

template <bool G, class Keys, class Values, class Less = less<>>
void stable_sort_by_key(const Call<G>& call, Keys keys, Keys keys_end, Values values,
                        Less is_less = {}) {
  using Key = iterator_value_t<Keys>;
  using Value = iterator_value_t<Values>;
  const ptrdiff_t count = detail::length(call, keys, keys_end);
  if (count < 2) return;
  detail::check_range(call, values, count);
  if constexpr (holds_numbers<Keys> &&
                (sorts_up<Less, Key> ||
                 sorts_down<Less, Key>)&&std::is_trivially_copyable_v<Value>) {
    const auto sort_with = [&](Value* moved) {
      return cccl::sort_natively(call, detail::numbers(keys, count), {sorts_down<Less, Key>}, moved,
                                 sizeof(Value));
    };
    if constexpr (is_contiguous<Values>) {
      if (sort_with(detail::raw(values))) return;
    } else if (const Copied<Value> copied(call, values, count); sort_with(copied.data())) {
      run::copy_n(call, copied.data(), count, values);
      return;
    }
  }
  const auto both = thrust::make_zip_iterator(keys, values);
  run::stable_sort(call, both, both + count, ByKey<Less>{is_less});
}
template <bool G, class Keys, class Values, class Less = less<>>
void sort_by_key(const Call<G>& call, Keys keys, Keys keys_end, Values values, Less is_less = {}) {
  run::stable_sort_by_key(call, keys, keys_end, values, is_less);
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define WARPUP_OF_TWO_RANGES(name)                                                         \
  template <bool G, class A, class B, class Out, class Less = less<>>                      \
  Out name(const Call<G>& call, A a, A a_end, B b, B b_end, Out out, Less is_less = {}) {  \
    detail::check_input(call, a, a_end);                                                   \
    detail::check_input(call, b, b_end);                                                   \
    const auto body = [=](auto... at) { return std::name(at..., is_less); };               \
    return detail::reached(call, out, detail::alone(call, body, a, a_end, b, b_end, out)); \
  }
// NOLINTEND(bugprone-macro-parentheses)
WARPUP_OF_TWO_RANGES(merge)
WARPUP_OF_TWO_RANGES(set_union)
WARPUP_OF_TWO_RANGES(set_intersection)
WARPUP_OF_TWO_RANGES(set_difference)
WARPUP_OF_TWO_RANGES(set_symmetric_difference)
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

template <bool G, class In, class T, class Less = less<>>
In lower_bound(const Call<G>& call, In first, In last, T value, Less is_less = {}) {
  return run::find_with(call, first, last,
                        [=](auto a, auto b) { return std::lower_bound(a, b, value, is_less); });
}
template <bool G, class In, class T, class Less = less<>>
In upper_bound(const Call<G>& call, In first, In last, T value, Less is_less = {}) {
  return run::find_with(call, first, last,
                        [=](auto a, auto b) { return std::upper_bound(a, b, value, is_less); });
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

// The order is as random as Thrust's, but it is not the same order.
template <bool G, class Range, class Generator>
void shuffle(const Call<G>& call, Range first, Range last, Generator& generator) {
  const ptrdiff_t count = detail::length(call, first, last);
  const auto body = [count, state = static_cast<uint64_t>(generator())](auto at) mutable {
    for (ptrdiff_t i = count - 1; i > 0; --i) {
      state = state * 6364136223846793005U + 1442695040888963407U;
      const auto other = static_cast<ptrdiff_t>((state >> 24) % static_cast<uint64_t>(i + 1));
      const iterator_value_t<Range> held = at[i];
      at[i] = at[other];
      at[other] = held;
    }
  };
  detail::alone(call, body, first);
}
template <bool G, class In, class Out, class Generator>
void shuffle_copy(const Call<G>& call, In first, In last, Out out, Generator& generator) {
  run::shuffle(call, out, run::copy(call, first, last, out), generator);
}

}  // namespace thrust::detail::run
