// The two ways in which an algorithm runs: for each element in a thread of its own, or all in one
// thread. On the GPU both are real launches, so every check of a kernel applies to them.
#pragma once

#include "output_iterators.h"
#include "pointers.h"
#include "warpup_emu/libcudacxx/functional.h"
#include "zip_iterator.h"

namespace thrust::detail {

// A call's side is part of its type, as host iterators need not be able to do all that a GPU's can.
template <bool kForGpu>
struct Call : cccl::Call {
  explicit Call(const char* called, cudaStream_t in_stream = nullptr)
      : cccl::Call{called, in_stream, kForGpu && !::warpup_emu::is_on_device()} {}
};
using GpuCall = Call<true>;
using SerialCall = Call<false>;

// Memory for the length of one call. Nothing constructs or destroys its elements.
template <class T>
class Scratch {
 public:
  Scratch(const cccl::Call& call, ptrdiff_t count)
      : call_(call), first_(static_cast<T*>(cccl::allocate_scratch(call, count * sizeof(T)))) {}
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch() { cccl::free_scratch(call_, first_); }

  T* data() const { return first_; }

  // The first element, on the caller's side.
  T fetch() const {
    if (!call_.is_for_gpu) return *first_;
    alignas(T) char bytes[sizeof(T)];
    cccl::copy_bytes(call_, bytes, first_, sizeof(T));
    cccl::wait_for_call(call_);
    return *reinterpret_cast<T*>(bytes);
  }

 private:
  cccl::Call call_;
  T* first_;
};

// Runs `body` for each index below `count`. Neighbors are always in different threads, so that a
// race between them shows.
template <class Body>
void launch_indices(const cccl::Call& call, ptrdiff_t count, Body body) {
#ifdef __CUDACC__
  if (count <= 0) return;
  const ptrdiff_t threads = count < 256 ? count : 256;
  const ptrdiff_t per_block = count <= 65536 ? threads : threads * 16;
  ::warpup_emu::configure_launch(static_cast<unsigned>((count + per_block - 1) / per_block),
                                 static_cast<unsigned>(threads), 0, call.stream);
  ::warpup_emu::launch(call.name, 0, [=]() mutable {
    const ptrdiff_t first = blockIdx.x * per_block, step = threads;
    const ptrdiff_t end = first + per_block < count ? first + per_block : count;
    for (ptrdiff_t i = first + threadIdx.x; i < end; i += step) body(i);
  });
  ::warpup_emu::end_launch();
#else
  static_assert(sizeof(Body) == 0, "an algorithm can run on the GPU only from a .cu file");
#endif
}

template <bool kForGpu, class Body, class... Iterator>
void each_raw(const Call<kForGpu>& call, ptrdiff_t count, Body& body, Iterator... at) {
  if constexpr (kForGpu) {
    if (call.is_for_gpu)
      return detail::launch_indices(call, count, [=](ptrdiff_t i) mutable { body(at[i]...); });
  }
  for (; count > 0; --count, ((void)++at, ...)) body(*at...);
}

// Calls `body` with the elements that are at the same place in each range.
template <bool kForGpu, class Body, class... Iterator>
void each(const Call<kForGpu>& call, ptrdiff_t count, Body body, Iterator... first) {
  if (count <= 0) return;
  (detail::check_range(call, first, count), ...);
  detail::each_raw(call, count, body, detail::raw(first)...);
}

template <bool kForGpu, class Body, class... Iterator>
auto alone_raw(const Call<kForGpu>& call, Body& body, Iterator... at) {
  using Answer = decltype(body(at...));
  if constexpr (kForGpu && std::is_void_v<Answer>) {
    if (call.is_for_gpu)
      return detail::launch_indices(call, 1, [=](ptrdiff_t) mutable { body(at...); });
  } else if constexpr (kForGpu) {
    if (call.is_for_gpu) {
      const Scratch<Answer> answer(call, 1);
      detail::launch_indices(call, 1, [=, slot = answer.data()](ptrdiff_t) mutable {
        ::new (static_cast<void*>(slot)) Answer(body(at...));
      });
      return answer.fetch();
    }
  }
  return body(at...);
}

// Calls `body` once with the raw iterators, and hands back what it returns.
template <bool kForGpu, class Body, class... Iterator>
auto alone(const Call<kForGpu>& call, Body body, Iterator... at) {
  (detail::check_range(call, at, 0), ...);
  return detail::alone_raw(call, body, detail::raw(at)...);
}

// Checks a range, and returns the number of its elements.
template <class Iterator>
ptrdiff_t length(const cccl::Call& call, Iterator first, Iterator last) {
  const ptrdiff_t count = std::distance(first, last);
  cccl::check_length(call, count);
  if (count > 0) detail::check_range(call, first, count);
  return count;
}

// Checks a range that is only passed once, so it may come from a stream.
template <class Iterator>
void check_input(const cccl::Call& call, Iterator first, Iterator last) {
  if constexpr (can_jump<Iterator>) detail::length(call, first, last);
}

template <class Iterator>
Iterator after(Iterator first, ptrdiff_t count) {
  if constexpr (can_jump<Iterator>)
    first += count;
  else if constexpr (!std::is_void_v<iterator_value_t<Iterator>>)
    std::advance(first, count);
  return first;
}

// The program's own kind of iterator for the place that a raw one has reached.
template <class Iterator>
Iterator reached(const cccl::Call& call, Iterator first, const Raw<Iterator>& at) {
  if constexpr (can_jump<Iterator>) {
    const ptrdiff_t count = at - detail::raw(first);
    if (count > 0) detail::check_range(call, first, count);
    return first + count;
  } else {
    return at;
  }
}

template <class T>
constexpr cccl::Number number_type() {
  using cccl::Number;
  constexpr bool is_signed = std::is_signed_v<T>;
  if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>)
    return sizeof(T) == 4 ? Number::f32 : Number::f64;
  else if constexpr (!std::is_integral_v<T> || std::is_same_v<T, bool>)
    return Number::other;
  else
    return sizeof(T) == 1   ? (is_signed ? Number::i8 : Number::u8)
           : sizeof(T) == 2 ? (is_signed ? Number::i16 : Number::u16)
           : sizeof(T) == 4 ? (is_signed ? Number::i32 : Number::u32)
           : sizeof(T) == 8 ? (is_signed ? Number::i64 : Number::u64)
                            : Number::other;
}

template <class Iterator>
inline constexpr bool is_contiguous = std::is_pointer_v<Raw<Iterator>>;

// Whether native code can work on the range.
template <class Iterator>
inline constexpr bool holds_numbers =
    is_contiguous<Iterator>&& number_type<iterator_value_t<Iterator>>() != cccl::Number::other;

template <class Iterator>
cccl::Numbers numbers(Iterator first, ptrdiff_t count) {
  return {detail::raw(first), static_cast<size_t>(count),
          number_type<iterator_value_t<Iterator>>()};
}

// Whether `Given` is the function object `Known`, for values of type T.
template <class Given, template <class> class Known, class T>
inline constexpr bool is_function_object =
    std::is_same_v<Given, Known<void>> || std::is_same_v<Given, Known<T>>;

// These tell an overload that takes a stencil from one that takes a function in its place.
template <class T>
using if_iterator = std::enable_if_t<is_iterator<T>, int>;
template <class T>
using if_no_iterator = std::enable_if_t<!is_iterator<T>, int>;

}  // namespace thrust::detail
