// Sorting and shuffling.
#pragma once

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
    // An object such as a std::string may point into itself, so only pointers are moved bit for
    // bit.
    const SerialCall in_turn(call.name);
    const Copied<T> copied(in_turn, first, count);
    const Scratch<T*> order(in_turn, count);
    for (ptrdiff_t i = 0; i < count; ++i) order.data()[i] = copied.data() + i;
    run::sort_array(in_turn, order.data(), count, [&](T* a, T* b) { return is_less(*a, *b); });
    for (ptrdiff_t i = 0; i < count; ++i) first[i] = *order.data()[i];
    return;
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
