// The algorithms that carry a total along a range.
#pragma once

#include "reductions.h"

namespace thrust::detail::run {

// On the GPU, a total of floats is kept in two parts, so that small values still count late in a
// long range, as they do in a GPU's tree.
template <class T, class Op, bool kForGpu>
class RunningTotal {
 public:
  RunningTotal(const T& first, Op& op) : earlier_(first), recent_(first), op_(op) {}

  template <class Value>
  void add(const Value& value) {
    if constexpr (kForGpu && std::is_floating_point_v<T> && std::is_arithmetic_v<Value>) {
      constexpr ptrdiff_t kRecent = 1024;
      if (++added_ % kRecent == 0) {
        earlier_ = added_ == kRecent ? recent_ : op_(earlier_, recent_);
        recent_ = value;
        return;
      }
    }
    recent_ = op_(recent_, value);
  }
  T value() {
    if constexpr (kForGpu && std::is_floating_point_v<T>) {
      if (added_ >= 1024) return op_(earlier_, recent_);
    }
    return recent_;
  }

 private:
  T earlier_, recent_;
  Op& op_;
  ptrdiff_t added_ = 0;
};

// Scans one stretch in the calling thread. Each input is read before its output is written,
// because the two may be the same.
template <class Total, bool G, class In, class Out, class Op>
Out scan_stretch(In& in, ptrdiff_t count, Out out, Op& op, const Total* start, bool is_inclusive) {
  using Value = iterator_value_t<In>;
  RunningTotal<Total, Op, G> total(start != nullptr ? *start : Total(*in), op);
  for (ptrdiff_t i = 0; i < count; ++i, ++in, ++out) {
    if (is_inclusive) {
      if (i > 0 || start != nullptr) total.add(Value(*in));
      *out = total.value();
    } else {
      const Total before = total.value();
      if (i + 1 < count) total.add(Value(*in));
      *out = before;
    }
  }
  return out;
}

struct NoStart {};

template <class Total, bool G, class In, class Out, class Op, class Start>
Out scan(const Call<G>& call, In first, ptrdiff_t count, Out out, Op op, Start start,
         bool is_inclusive) {
  constexpr bool kHasStart = !std::is_same_v<Start, NoStart>;
  if (count <= 0) return out;
  detail::check_range(call, first, count);
  detail::check_range(call, out, count);
  if constexpr (G && holds_numbers<In> && is_plain_copy<In, Out> && is_plain_copy<In, Total*> &&
                is_function_object<Op, plus, Total>) {
    Total first_total = 0;
    if constexpr (kHasStart) first_total = start;
    if (cccl::sum_scan_natively(call, detail::numbers(first, count), detail::raw(out), &first_total,
                                is_inclusive))
      return out + count;
  }
  const auto body = [=](auto in, auto to) mutable {
    if constexpr (kHasStart) {
      const Total first_total = start;
      run::scan_stretch<Total, G>(in, count, to, op, &first_total, is_inclusive);
    } else {
      run::scan_stretch<Total, G>(in, count, to, op, nullptr, is_inclusive);
    }
  };
  detail::alone(call, body, first, out);
  return detail::after(out, count);
}

template <bool G, class In, class Out, class Op = plus<>>
Out inclusive_scan(const Call<G>& call, In first, In last, Out out, Op op = {}) {
  return run::scan<iterator_value_t<In>>(call, first, detail::length(call, first, last), out, op,
                                         NoStart{}, true);
}
template <bool G, class In, class Out, class T, class Op>
Out inclusive_scan(const Call<G>& call, In first, In last, Out out, T start, Op op) {
  return run::scan<TotalOf<Op, T, In>>(call, first, detail::length(call, first, last), out, op,
                                       start, true);
}
template <bool G, class In, class Out, class T = iterator_value_t<In>, class Op = plus<>>
Out exclusive_scan(const Call<G>& call, In first, In last, Out out, T start = T(), Op op = {}) {
  return run::scan<T>(call, first, detail::length(call, first, last), out, op, start, false);
}

template <bool G, class In, class Out, class Function, class... Rest>
Out transform_inclusive_scan(const Call<G>& call, In first, In last, Out out, Function function,
                             Rest... start_and_op) {
  return run::inclusive_scan(call, thrust::make_transform_iterator(first, function),
                             thrust::make_transform_iterator(last, function), out, start_and_op...);
}
template <bool G, class In, class Out, class Function, class T, class Op>
Out transform_exclusive_scan(const Call<G>& call, In first, In last, Out out, Function function,
                             T start, Op op) {
  return run::exclusive_scan(call, thrust::make_transform_iterator(first, function),
                             thrust::make_transform_iterator(last, function), out, start, op);
}

// Steps `key` past a run of equal neighbors, and returns the length of the run.
template <class Keys, class Equal>
ptrdiff_t pass_run(Keys& key, const Keys& end, Equal& are_equal) {
  ptrdiff_t count = 1;
  for (iterator_value_t<Keys> previous = *key; ++key != end; ++count) {
    const iterator_value_t<Keys> current = *key;
    if (!are_equal(previous, current)) break;
    previous = current;
  }
  return count;
}

template <class Total, bool G, class Keys, class In, class Out, class Equal, class Op, class Start>
Out scan_by_key(const Call<G>& call, Keys keys, Keys keys_end, In first, Out out, Equal are_equal,
                Op op, Start start) {
  const ptrdiff_t count = detail::length(call, keys, keys_end);
  if (count == 0) return out;
  detail::check_range(call, first, count);
  detail::check_range(call, out, count);
  const auto body = [=](auto key, auto end, auto in, auto to) mutable {
    while (key != end) {
      const ptrdiff_t length = run::pass_run(key, end, are_equal);
      if constexpr (std::is_same_v<Start, NoStart>)
        to = run::scan_stretch<Total, G>(in, length, to, op, nullptr, true);
      else
        to = run::scan_stretch<Total, G>(in, length, to, op, &start, false);
    }
  };
  detail::alone(call, body, keys, keys_end, first, out);
  return detail::after(out, count);
}

template <bool G, class Keys, class In, class Out, class Equal = equal_to<>, class Op = plus<>>
Out inclusive_scan_by_key(const Call<G>& call, Keys keys, Keys keys_end, In first, Out out,
                          Equal are_equal = {}, Op op = {}) {
  return run::scan_by_key<iterator_value_t<In>>(call, keys, keys_end, first, out, are_equal, op,
                                                NoStart{});
}
template <bool G, class Keys, class In, class Out, class T = iterator_value_t<In>,
          class Equal = equal_to<>, class Op = plus<>>
Out exclusive_scan_by_key(const Call<G>& call, Keys keys, Keys keys_end, In first, Out out,
                          T start = T(), Equal are_equal = {}, Op op = {}) {
  return run::scan_by_key<T>(call, keys, keys_end, first, out, are_equal, op, start);
}

// Writes the first key and the total of each run in the calling thread, and counts the runs.
template <bool G, class Keys, class In, class KeysOut, class Out, class Equal, class Op>
ptrdiff_t reduce_runs(Keys key, Keys end, In in, KeysOut key_out, Out out, Equal& are_equal,
                      Op& op) {
  using Value = iterator_value_t<In>;
  ptrdiff_t runs = 0;
  for (; key != end; ++runs, ++key_out, ++out) {
    const iterator_value_t<Keys> first_key = *key;
    RunningTotal<Value, Op, G> total(*in, op);
    ++in;
    for (ptrdiff_t left = run::pass_run(key, end, are_equal); --left > 0; ++in)
      total.add(Value(*in));
    *key_out = first_key;
    *out = total.value();
  }
  return runs;
}

template <bool G, class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>,
          class Op = plus<>>
pair<KeysOut, Out> reduce_by_key(const Call<G>& call, Keys keys, Keys keys_end, In first,
                                 KeysOut keys_out, Out out, Equal are_equal = {}, Op op = {}) {
  if (const ptrdiff_t count = detail::length(call, keys, keys_end); count > 0)
    detail::check_range(call, first, count);
  const auto body = [=](auto... at) mutable { return run::reduce_runs<G>(at..., are_equal, op); };
  const ptrdiff_t runs = detail::alone(call, body, keys, keys_end, first, keys_out, out);
  return {detail::after(keys_out, runs), detail::after(out, runs)};
}

template <bool G, class In, class Out, class Op = cuda::std::minus<>>
Out adjacent_difference(const Call<G>& call, In first, In last, Out out, Op op = {}) {
  const ptrdiff_t count = detail::length(call, first, last);
  if (count == 0) return out;
  detail::check_range(call, out, count);
  const auto body = [=](auto in, auto to) mutable {
    iterator_value_t<In> previous = *in;
    *to = previous;
    for (ptrdiff_t i = 1; i < count; ++i) {
      const iterator_value_t<In> current = *++in;
      *++to = op(current, previous);
      previous = current;
    }
  };
  detail::alone(call, body, first, out);
  return detail::after(out, count);
}

}  // namespace thrust::detail::run
