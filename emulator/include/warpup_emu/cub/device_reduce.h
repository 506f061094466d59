// cub::DeviceReduce, DeviceSegmentedReduce and DeviceHistogram.
#pragma once

#include "device.h"

namespace cub {
namespace detail {

template <class In, class Out, class Op, class T>
cudaError_t reduce(const char* name, WARPUP_STORAGE, In in, Out out, ptrdiff_t count, Op op,
                   T start, cudaStream_t stream) {
  return query_or_run(name, storage, storage_bytes, bytes_to_reduce(count), stream,
                      [&](auto& call) {
                        cccl::check_length(call, count);
                        run::reduce_to(call, in, count, out, start, op);
                      });
}

template <class In>
using Limits = ::cuda::std::numeric_limits<iterator_value_t<In>>;

// The first of the best elements and its index. For no elements, CUB gives the index 1.
template <class Less, class In, class T = iterator_value_t<In>>
KeyValuePair<ptrdiff_t, T> find_best(In in, ptrdiff_t count, T worst) {
  if (count <= 0) return {1, worst};
  KeyValuePair<ptrdiff_t, T> best(0, in[0]);
  for (ptrdiff_t i = 1; i < count; ++i) {
    if (const T value = in[i]; Less()(value, best.value)) best = {i, value};
  }
  return best;
}

// Calls `body` with the input from the start of each segment, its length, and its output.
template <class In, class Out, class Begins, class Ends, class Body>
cudaError_t each_segment(const char* name, WARPUP_STORAGE, In in, Out out, ptrdiff_t segments,
                         Begins begins, Ends ends, cudaStream_t stream, Body body) {
  return query_or_run(name, storage, storage_bytes, 1, stream, [&](auto& call) {
    thrust::detail::check_range(call, in, 0);
    const auto for_one = [=, first = thrust::detail::raw(in)](ptrdiff_t begin, ptrdiff_t end,
                                                              auto&& to) mutable {
      body(first + begin, end - begin, to);
    };
    each(call, segments, for_one, begins, ends, out);
  });
}

template <class In, class Counter, class Bin>
cudaError_t histogram(const char* name, WARPUP_STORAGE, In samples, Counter* counters, int bins,
                      ptrdiff_t count, cudaStream_t stream, Bin bin_of) {
  return query_or_run(name, storage, storage_bytes, 1, stream, [&](auto& call) {
    if (count > 0) thrust::detail::check_range(call, samples, count);
    run::fill_n(call, counters, bins, Counter{0});
    const auto body = [=](auto in) {
      for (ptrdiff_t i = 0; i < count; ++i) {
        if (const int bin = bin_of(in[i]); bin >= 0 && bin < bins) ++counters[bin];
      }
    };
    alone(call, body, samples);
  });
}

}  // namespace detail

struct DeviceReduce {
  template <class In, class Out, class Op, class T>
  static cudaError_t Reduce(WARPUP_STORAGE, In in, Out out, ptrdiff_t count, Op op, T start,
                            cudaStream_t stream = nullptr) {
    return detail::reduce("cub::DeviceReduce::Reduce", storage, storage_bytes, in, out, count, op,
                          start, stream);
  }
  template <class In, class Out, class Op, class Function, class T>
  static cudaError_t TransformReduce(WARPUP_STORAGE, In in, Out out, ptrdiff_t count, Op op,
                                     Function function, T start, cudaStream_t stream = nullptr) {
    return detail::reduce("cub::DeviceReduce::TransformReduce", storage, storage_bytes,
                          thrust::make_transform_iterator(in, function), out, count, op, start,
                          stream);
  }

#define WARPUP_REDUCE(name, Op, start)                                                         \
  template <class In, class Out>                                                               \
  static cudaError_t name(WARPUP_STORAGE, In in, Out out, ptrdiff_t count,                     \
                          cudaStream_t stream = nullptr) {                                     \
    return detail::reduce("cub::DeviceReduce::" #name, storage, storage_bytes, in, out, count, \
                          Op(), start, stream);                                                \
  }
  WARPUP_REDUCE(Sum, ::cuda::std::plus<>, (detail::OutputOr<Out, thrust::iterator_value_t<In>>{}))
  WARPUP_REDUCE(Min, ::cuda::minimum<>, detail::Limits<In>::max())
  WARPUP_REDUCE(Max, ::cuda::maximum<>, detail::Limits<In>::lowest())
#undef WARPUP_REDUCE

#define WARPUP_FIND(name, Less, worst)                                                        \
  template <class In, class Out, class Index, detail::if_iterator<Index> = 0>                 \
  static cudaError_t name(WARPUP_STORAGE, In in, Out value, Index index, ptrdiff_t count,     \
                          cudaStream_t stream = nullptr) {                                    \
    return find<Less>("cub::DeviceReduce::" #name, storage, storage_bytes, in, count, stream, \
                      detail::Limits<In>::worst(), value, index);                             \
  }                                                                                           \
  template <class In, class Out>                                                              \
  static cudaError_t name(WARPUP_STORAGE, In in, Out pair, ptrdiff_t count,                   \
                          cudaStream_t stream = nullptr) {                                    \
    return find<Less>("cub::DeviceReduce::" #name, storage, storage_bytes, in, count, stream, \
                      detail::Limits<In>::worst(), pair);                                     \
  }
  WARPUP_FIND(ArgMin, ::cuda::std::less<>, max)
  WARPUP_FIND(ArgMax, ::cuda::std::greater<>, lowest)
#undef WARPUP_FIND

  template <class Keys, class KeysOut, class In, class Out, class Runs, class Op>
  static cudaError_t ReduceByKey(WARPUP_STORAGE, Keys keys, KeysOut keys_out, In in, Out out,
                                 Runs runs, Op op, ptrdiff_t count, cudaStream_t stream = nullptr) {
    const auto body = [=](auto counted, auto key, auto... rest) mutable {
      ::cuda::std::equal_to<> are_equal;
      *counted = detail::run::reduce_runs<true>(key, key + count, rest..., are_equal, op);
    };
    return detail::query_or_run(
        "cub::DeviceReduce::ReduceByKey", storage, storage_bytes, detail::bytes_to_scan(count),
        stream, [&](auto& call) { detail::alone(call, body, runs, keys, in, keys_out, out); });
  }

 private:
  template <class Less, class In, class T, class... Out>
  static cudaError_t find(const char* name, WARPUP_STORAGE, In in, ptrdiff_t count,
                          cudaStream_t stream, T worst, Out... out) {
    const auto body = [=](auto first, auto to, auto... index) {
      const auto best = detail::find_best<Less>(first, count, worst);
      if constexpr (sizeof...(index) == 0) {
        using Pair = detail::OutputOr<decltype(to), KeyValuePair<int, T>>;
        *to = Pair(best.key, best.value);
      } else {
        *to = best.value;
        ((*index = best.key), ...);
      }
    };
    return detail::query_or_run(name, storage, storage_bytes, detail::bytes_to_reduce(count),
                                stream, [&](auto& call) { detail::alone(call, body, in, out...); });
  }
};

struct DeviceSegmentedReduce {
  template <class In, class Out, class Begins, class Ends, class Op, class T>
  static cudaError_t Reduce(WARPUP_STORAGE, In in, Out out, ptrdiff_t segments, Begins begins,
                            Ends ends, Op op, T start, cudaStream_t stream = nullptr) {
    const auto body = [=](auto first, ptrdiff_t count, auto& to) mutable {
      detail::run::RunningTotal<detail::run::TotalOf<Op, T, In>, Op, true> total(start, op);
      for (ptrdiff_t i = 0; i < count; ++i) total.add(first[i]);
      to = total.value();
    };
    return detail::each_segment("cub::DeviceSegmentedReduce", storage, storage_bytes, in, out,
                                segments, begins, ends, stream, body);
  }

#define WARPUP_SEGMENTED(name)                                                               \
  template <class In, class Out, class Begins, class Ends>                                   \
  static cudaError_t name(WARPUP_STORAGE, In in, Out out, ptrdiff_t segments, Begins begins, \
                          Ends ends, cudaStream_t stream = nullptr)
  WARPUP_SEGMENTED(Sum) {
    return Reduce(storage, storage_bytes, in, out, segments, begins, ends, ::cuda::std::plus<>(),
                  detail::OutputOr<Out, thrust::iterator_value_t<In>>{}, stream);
  }
  WARPUP_SEGMENTED(Min) {
    return Reduce(storage, storage_bytes, in, out, segments, begins, ends, ::cuda::minimum<>(),
                  detail::Limits<In>::max(), stream);
  }
  WARPUP_SEGMENTED(Max) {
    return Reduce(storage, storage_bytes, in, out, segments, begins, ends, ::cuda::maximum<>(),
                  detail::Limits<In>::lowest(), stream);
  }
  WARPUP_SEGMENTED(ArgMin) {
    return find<::cuda::std::less<>>(storage, storage_bytes, in, out, segments, begins, ends,
                                     stream, detail::Limits<In>::max());
  }
  WARPUP_SEGMENTED(ArgMax) {
    return find<::cuda::std::greater<>>(storage, storage_bytes, in, out, segments, begins, ends,
                                        stream, detail::Limits<In>::lowest());
  }
#undef WARPUP_SEGMENTED

 private:
  template <class Less, class In, class Out, class Begins, class Ends, class T>
  static cudaError_t find(WARPUP_STORAGE, In in, Out out, ptrdiff_t segments, Begins begins,
                          Ends ends, cudaStream_t stream, T worst) {
    const auto body = [=](auto first, ptrdiff_t count, auto& to) {
      const auto best = detail::find_best<Less>(first, count, worst);
      to = detail::OutputOr<Out, KeyValuePair<int, T>>(best.key, best.value);
    };
    return detail::each_segment("cub::DeviceSegmentedReduce", storage, storage_bytes, in, out,
                                segments, begins, ends, stream, body);
  }
};

// The levels are the edges of the bins, so there is one more of them than there are bins.
struct DeviceHistogram {
  template <class In, class Counter, class Level>
  static cudaError_t HistogramEven(WARPUP_STORAGE, In samples, Counter* counters, int levels,
                                   Level lowest, Level beyond, ptrdiff_t count,
                                   cudaStream_t stream = nullptr) {
    using Common = std::common_type_t<Level, thrust::iterator_value_t<In>>;
    const auto bin_of = [bins = levels - 1, low = Common(lowest), high = Common(beyond)](Common x) {
      if (!(x >= low && x < high)) return -1;
      if constexpr (std::is_integral_v<Common>)
        return static_cast<int>((uint64_t(x) - low) * bins / (uint64_t(high) - low));
      else
        return static_cast<int>((x - low) * (Common(bins) / (high - low)));
    };
    return detail::histogram("cub::DeviceHistogram::HistogramEven", storage, storage_bytes, samples,
                             counters, levels - 1, count, stream, bin_of);
  }

  template <class In, class Counter, class Level>
  static cudaError_t HistogramEven(void*, size_t&, In, Counter*, int, Level, Level, ptrdiff_t,
                                   ptrdiff_t, size_t, cudaStream_t = nullptr) {
    static_assert(sizeof(In) == 0,
                  "warpup-unsupported: cub::DeviceHistogram over the rows of an image");
    return cudaErrorNotSupported;
  }

  template <class In, class Counter, class Level>
  static cudaError_t HistogramRange(WARPUP_STORAGE, In samples, Counter* counters, int levels,
                                    const Level* edges, ptrdiff_t count,
                                    cudaStream_t stream = nullptr) {
    const auto bin_of = [=](Level x) {
      const auto is_passed = [&](const Level& edge) { return !(x < edge); };
      return static_cast<int>(detail::run::bisect(edges, levels, is_passed)) - 1;
    };
    return detail::histogram("cub::DeviceHistogram::HistogramRange", storage, storage_bytes,
                             samples, counters, levels - 1, count, stream, bin_of);
  }
};

}  // namespace cub
