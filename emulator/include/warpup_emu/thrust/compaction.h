// The algorithms that keep some elements and drop or move the others.
#pragma once

#include "scans.h"

namespace thrust::detail::run {

// Copies in the calling thread, and counts. The output may be the input.
template <class In, class Stencil, class Out, class Test>
ptrdiff_t copy_chosen(In in, In end, Stencil flag, Out out, Test& test) {
  ptrdiff_t count = 0;
  for (; in != end; ++in, ++flag) {
    if (!test(*flag)) continue;
    *out = *in;
    ++out;
    ++count;
  }
  return count;
}

// Returns the end of an output whose length was not known beforehand.
template <class Out>
Out filled(const cccl::Call& call, Out out, ptrdiff_t count) {
  if (count > 0) detail::check_range(call, out, count);
  return detail::after(out, count);
}

template <bool G, class In, class Stencil, class Out, class Test>
Out copy_if(const Call<G>& call, In first, In last, Stencil stencil, Out out, Test test) {
  if (const ptrdiff_t count = detail::length(call, first, last); count > 0)
    detail::check_range(call, stencil, count);
  const auto body = [=](auto... at) mutable { return run::copy_chosen(at..., test); };
  return run::filled(call, out, detail::alone(call, body, first, last, stencil, out));
}
template <bool G, class In, class Out, class Test>
Out copy_if(const Call<G>& call, In first, In last, Out out, Test test) {
  return run::copy_if(call, first, last, first, out, test);
}

template <bool G, class In, class Stencil, class Out, class Test>
Out remove_copy_if(const Call<G>& call, In first, In last, Stencil stencil, Out out, Test test) {
  return run::copy_if(call, first, last, stencil, out, cuda::std::not_fn(test));
}
template <bool G, class In, class Out, class Test>
Out remove_copy_if(const Call<G>& call, In first, In last, Out out, Test test) {
  return run::remove_copy_if(call, first, last, first, out, test);
}
template <bool G, class In, class Out, class T>
Out remove_copy(const Call<G>& call, In first, In last, Out out, T value) {
  return run::remove_copy_if(call, first, last, out, Equals<T>{value});
}
template <bool G, class Range, class Stencil, class Test>
Range remove_if(const Call<G>& call, Range first, Range last, Stencil stencil, Test test) {
  return run::remove_copy_if(call, first, last, stencil, first, test);
}
template <bool G, class Range, class Test>
Range remove_if(const Call<G>& call, Range first, Range last, Test test) {
  return run::remove_copy_if(call, first, last, first, first, test);
}
template <bool G, class Range, class T>
Range remove(const Call<G>& call, Range first, Range last, T value) {
  return run::remove_if(call, first, last, Equals<T>{value});
}

struct KeepFirst {
  template <class T>
  const T& operator()(const T& first, const T&) const {
    return first;
  }
};

template <bool G, class Keys, class In, class KeysOut, class Out, class Equal = equal_to<>>
pair<KeysOut, Out> unique_by_key_copy(const Call<G>& call, Keys keys, Keys keys_end, In first,
                                      KeysOut keys_out, Out out, Equal are_equal = {}) {
  return run::reduce_by_key(call, keys, keys_end, first, keys_out, out, are_equal, KeepFirst{});
}
template <bool G, class Keys, class Values, class Equal = equal_to<>>
pair<Keys, Values> unique_by_key(const Call<G>& call, Keys keys, Keys keys_end, Values values,
                                 Equal are_equal = {}) {
  return run::unique_by_key_copy(call, keys, keys_end, values, keys, values, are_equal);
}

template <class In, class Out, class Equal>
ptrdiff_t copy_first_of_runs(In in, In end, Out out, Equal& are_equal) {
  ptrdiff_t count = 0;
  for (; in != end; ++out, ++count) {
    const iterator_value_t<In> first = *in;
    run::pass_run(in, end, are_equal);
    *out = first;
  }
  return count;
}

template <bool G, class In, class Out, class Equal = equal_to<>>
Out unique_copy(const Call<G>& call, In first, In last, Out out, Equal are_equal = {}) {
  detail::check_input(call, first, last);
  const auto body = [=](auto... at) mutable { return run::copy_first_of_runs(at..., are_equal); };
  return run::filled(call, out, detail::alone(call, body, first, last, out));
}
template <bool G, class Range, class Equal = equal_to<>>
Range unique(const Call<G>& call, Range first, Range last, Equal are_equal = {}) {
  return run::unique_copy(call, first, last, first, are_equal);
}
template <bool G, class In, class Equal = equal_to<>>
ptrdiff_t unique_count(const Call<G>& call, In first, In last, Equal are_equal = {}) {
  return run::unique_copy(call, first, last, discard_iterator<>(), are_equal).base();
}

// Returns how many elements passed the test.
template <class In, class Stencil, class Yes, class No, class Test>
ptrdiff_t split(In in, In end, Stencil flag, Yes yes, No no, Test& test) {
  ptrdiff_t count = 0;
  for (; in != end; ++in, ++flag) {
    if (test(*flag)) {
      *yes = *in;
      ++yes;
      ++count;
    } else {
      *no = *in;
      ++no;
    }
  }
  return count;
}

template <bool G, class In, class Stencil, class Yes, class No, class Test>
pair<Yes, No> stable_partition_copy(const Call<G>& call, In first, In last, Stencil stencil,
                                    Yes yes, No no, Test test) {
  const ptrdiff_t count = detail::length(call, first, last);
  if (count > 0) detail::check_range(call, stencil, count);
  const auto body = [=](auto... at) mutable { return run::split(at..., test); };
  const ptrdiff_t passed = detail::alone(call, body, first, last, stencil, yes, no);
  return {run::filled(call, yes, passed), run::filled(call, no, count - passed)};
}
template <bool G, class In, class Yes, class No, class Test>
pair<Yes, No> stable_partition_copy(const Call<G>& call, In first, In last, Yes yes, No no,
                                    Test test) {
  return run::stable_partition_copy(call, first, last, first, yes, no, test);
}
template <bool G, class... A>
auto partition_copy(const Call<G>& call, A... arguments) {
  return run::stable_partition_copy(call, arguments...);
}

// A copy of a range, on the call's side.
template <class T>
class Copied : public Scratch<T> {
 public:
  template <bool G, class In>
  Copied(const Call<G>& call, In first, ptrdiff_t count)
      : Scratch<T>(call, count), to_destroy_(call.is_for_gpu ? 0 : count) {
    if constexpr (is_plain_copy<In, T*>)
      run::copy_n(call, first, count, this->data());
    else
      run::uninitialized_copy(call, first, detail::after(first, count), this->data());
  }
  ~Copied() {
    if constexpr (!std::is_trivially_destructible_v<T>) {
      for (ptrdiff_t i = 0; i < to_destroy_; ++i) this->data()[i].~T();
    }
  }

 private:
  ptrdiff_t to_destroy_;
};

template <bool G, class Range, class Stencil, class Test>
Range stable_partition(const Call<G>& call, Range first, Range last, Stencil stencil, Test test) {
  const ptrdiff_t count = detail::length(call, first, last);
  const Copied<iterator_value_t<Range>> values(call, first, count);
  const Copied<bool> flags(call, thrust::make_transform_iterator(stencil, test), count);
  const auto *from = values.data(), *end = from + count;
  const Range middle = run::copy_if(call, from, end, flags.data(), first, cuda::std::identity{});
  run::remove_copy_if(call, from, end, flags.data(), middle, cuda::std::identity{});
  return middle;
}
template <bool G, class Range, class Test>
Range stable_partition(const Call<G>& call, Range first, Range last, Test test) {
  return run::stable_partition(call, first, last, first, test);
}
template <bool G, class... A>
auto partition(const Call<G>& call, A... arguments) {
  return run::stable_partition(call, arguments...);
}

}  // namespace thrust::detail::run
