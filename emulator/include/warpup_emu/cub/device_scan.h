// cub::DeviceScan, and the calls that CUB builds on a scan: DeviceSelect, DevicePartition and
// DeviceRunLengthEncode.
#pragma once

#include "device.h"

namespace cub {
namespace detail {

template <class In, class Out, class Op, class Start>
cudaError_t scan(const char* name, WARPUP_STORAGE, In in, Out out, Op op, Start start,
                 bool is_inclusive, ptrdiff_t count, cudaStream_t stream) {
  using First =
      std::conditional_t<std::is_same_v<Start, run::NoStart>, iterator_value_t<In>, Start>;
  return query_or_run(name, storage, storage_bytes, bytes_to_scan(count), stream, [&](auto& call) {
    cccl::check_length(call, count);
    run::scan<run::TotalOf<Op, First, In>>(call, in, count, out, op, start, is_inclusive);
  });
}

// Runs `body` on an input and some other ranges, and stores the number that it returns.
template <class Counted, class Body, class In, class... Other>
cudaError_t count_into(const char* name, WARPUP_STORAGE, ptrdiff_t count, cudaStream_t stream,
                       Counted counted, Body body, In in, Other... other) {
  return query_or_run(name, storage, storage_bytes, bytes_to_scan(count), stream, [&](auto& call) {
    thrust::detail::length(call, in, in + count);
    const auto store = [=](auto to, auto first, auto... rest) mutable {
      *to = body(first, first + count, rest...);
    };
    alone(call, store, counted, in, other...);
  });
}

}  // namespace detail

// Each scan has a second form, which works in place.
struct DeviceScan {
  using Plus = ::cuda::std::plus<>;
  using Equal = ::cuda::std::equal_to<>;

#define WARPUP_SUM(name, start, is_inclusive)                                                      \
  template <class In, class Out, detail::if_iterator<Out> = 0>                                     \
  static cudaError_t name(WARPUP_STORAGE, In in, Out out, ptrdiff_t count,                         \
                          cudaStream_t stream = nullptr) {                                         \
    return detail::scan("cub::DeviceScan::" #name, storage, storage_bytes, in, out, Plus(), start, \
                        is_inclusive, count, stream);                                              \
  }                                                                                                \
  template <class Range>                                                                           \
  static cudaError_t name(WARPUP_STORAGE, Range data, ptrdiff_t count,                             \
                          cudaStream_t stream = nullptr) {                                         \
    return name(storage, storage_bytes, data, data, count, stream);                                \
  }
  WARPUP_SUM(InclusiveSum, detail::run::NoStart{}, true)
  WARPUP_SUM(ExclusiveSum, thrust::iterator_value_t<In>{}, false)
#undef WARPUP_SUM

  template <class In, class Out, class Op, detail::if_iterator<Out> = 0>
  static cudaError_t InclusiveScan(WARPUP_STORAGE, In in, Out out, Op op, ptrdiff_t count,
                                   cudaStream_t stream = nullptr) {
    return detail::scan("cub::DeviceScan::InclusiveScan", storage, storage_bytes, in, out, op,
                        detail::run::NoStart{}, true, count, stream);
  }
  template <class Range, class Op, detail::if_no_iterator<Op> = 0>
  static cudaError_t InclusiveScan(WARPUP_STORAGE, Range data, Op op, ptrdiff_t count,
                                   cudaStream_t stream = nullptr) {
    return InclusiveScan(storage, storage_bytes, data, data, op, count, stream);
  }
  template <class In, class Out, class Op, class T>
  static cudaError_t InclusiveScanInit(WARPUP_STORAGE, In in, Out out, Op op, T start,
                                       ptrdiff_t count, cudaStream_t stream = nullptr) {
    return detail::scan("cub::DeviceScan::InclusiveScanInit", storage, storage_bytes, in, out, op,
                        start, true, count, stream);
  }
  template <class In, class Out, class Op, class T, detail::if_iterator<Out> = 0>
  static cudaError_t ExclusiveScan(WARPUP_STORAGE, In in, Out out, Op op, T start, ptrdiff_t count,
                                   cudaStream_t stream = nullptr) {
    return detail::scan("cub::DeviceScan::ExclusiveScan", storage, storage_bytes, in, out, op,
                        start, false, count, stream);
  }
  template <class Range, class Op, class T, detail::if_no_iterator<Op> = 0>
  static cudaError_t ExclusiveScan(WARPUP_STORAGE, Range data, Op op, T start, ptrdiff_t count,
                                   cudaStream_t stream = nullptr) {
    return ExclusiveScan(storage, storage_bytes, data, data, op, start, count, stream);
  }

  template <class Keys, class In, class Out, class Op, class AreEqual = Equal>
  static cudaError_t InclusiveScanByKey(WARPUP_STORAGE, Keys keys, In in, Out out, Op op,
                                        ptrdiff_t count, AreEqual are_equal = {},
                                        cudaStream_t stream = nullptr) {
    const auto work = [&](auto& call) {
      detail::run::inclusive_scan_by_key(call, keys, keys + count, in, out, are_equal, op);
    };
    return detail::query_or_run("cub::DeviceScan::InclusiveScanByKey", storage, storage_bytes,
                                detail::bytes_to_scan(count), stream, work);
  }
  template <class Keys, class In, class Out, class Op, class T, class AreEqual = Equal>
  static cudaError_t ExclusiveScanByKey(WARPUP_STORAGE, Keys keys, In in, Out out, Op op, T start,
                                        ptrdiff_t count, AreEqual are_equal = {},
                                        cudaStream_t stream = nullptr) {
    const detail::run::TotalOf<Op, T, In> first = start;
    const auto work = [&](auto& call) {
      detail::run::exclusive_scan_by_key(call, keys, keys + count, in, out, first, are_equal, op);
    };
    return detail::query_or_run("cub::DeviceScan::ExclusiveScanByKey", storage, storage_bytes,
                                detail::bytes_to_scan(count), stream, work);
  }
  template <class Keys, class In, class Out, class... Rest>
  static cudaError_t InclusiveSumByKey(WARPUP_STORAGE, Keys keys, In in, Out out, Rest... rest) {
    return InclusiveScanByKey(storage, storage_bytes, keys, in, out, Plus(), rest...);
  }
  template <class Keys, class In, class Out, class... Rest>
  static cudaError_t ExclusiveSumByKey(WARPUP_STORAGE, Keys keys, In in, Out out, Rest... rest) {
    return ExclusiveScanByKey(storage, storage_bytes, keys, in, out, Plus(),
                              thrust::iterator_value_t<In>{}, rest...);
  }
};

struct DeviceSelect {
  template <class In, class Flags, class Out, class Counted, class Test>
  static cudaError_t FlaggedIf(WARPUP_STORAGE, In in, Flags flags, Out out, Counted counted,
                               ptrdiff_t count, Test test, cudaStream_t stream = nullptr) {
    const auto body = [=](auto... at) mutable { return detail::run::copy_chosen(at..., test); };
    return detail::count_into("cub::DeviceSelect", storage, storage_bytes, count, stream, counted,
                              body, in, flags, out);
  }
  template <class In, class Flags, class Out, class Counted, detail::if_iterator<Counted> = 0>
  static cudaError_t Flagged(WARPUP_STORAGE, In in, Flags flags, Out out, Counted counted,
                             ptrdiff_t count, cudaStream_t stream = nullptr) {
    return FlaggedIf(storage, storage_bytes, in, flags, out, counted, count,
                     ::cuda::std::identity(), stream);
  }
  template <class Range, class Flags, class Counted>
  static cudaError_t Flagged(WARPUP_STORAGE, Range data, Flags flags, Counted counted,
                             ptrdiff_t count, cudaStream_t stream = nullptr) {
    return Flagged(storage, storage_bytes, data, flags, data, counted, count, stream);
  }
  template <class In, class Out, class Counted, class Test, detail::if_iterator<Counted> = 0>
  static cudaError_t If(WARPUP_STORAGE, In in, Out out, Counted counted, ptrdiff_t count, Test test,
                        cudaStream_t stream = nullptr) {
    return FlaggedIf(storage, storage_bytes, in, in, out, counted, count, test, stream);
  }
  template <class Range, class Counted, class Test>
  static cudaError_t If(WARPUP_STORAGE, Range data, Counted counted, ptrdiff_t count, Test test,
                        cudaStream_t stream = nullptr) {
    return If(storage, storage_bytes, data, data, counted, count, test, stream);
  }

  template <class In, class Out, class Counted>
  static cudaError_t Unique(WARPUP_STORAGE, In in, Out out, Counted counted, ptrdiff_t count,
                            cudaStream_t stream = nullptr) {
    const auto body = [](auto... at) {
      ::cuda::std::equal_to<> are_equal;
      return detail::run::copy_first_of_runs(at..., are_equal);
    };
    return detail::count_into("cub::DeviceSelect::Unique", storage, storage_bytes, count, stream,
                              counted, body, in, out);
  }
  template <class Keys, class In, class KeysOut, class Out, class Counted>
  static cudaError_t UniqueByKey(WARPUP_STORAGE, Keys keys, In in, KeysOut keys_out, Out out,
                                 Counted counted, ptrdiff_t count, cudaStream_t stream = nullptr) {
    const auto body = [](auto... at) {
      ::cuda::std::equal_to<> are_equal;
      detail::run::KeepFirst keep_first;
      return detail::run::reduce_runs<false>(at..., are_equal, keep_first);
    };
    return detail::count_into("cub::DeviceSelect::UniqueByKey", storage, storage_bytes, count,
                              stream, counted, body, keys, in, keys_out, out);
  }
};

// The elements that are not chosen fill the output from its end backward.
struct DevicePartition {
  template <class In, class Flags, class Out, class Counted>
  static cudaError_t Flagged(WARPUP_STORAGE, In in, Flags flags, Out out, Counted counted,
                             ptrdiff_t count, cudaStream_t stream = nullptr) {
    return split(storage, storage_bytes, in, flags, out, counted, count, ::cuda::std::identity(),
                 stream);
  }
  template <class In, class Out, class Counted, class Test>
  static cudaError_t If(WARPUP_STORAGE, In in, Out out, Counted counted, ptrdiff_t count, Test test,
                        cudaStream_t stream = nullptr) {
    return split(storage, storage_bytes, in, in, out, counted, count, test, stream);
  }
  template <class In, class First, class Second, class Rest, class Counted, class Test, class Other>
  static cudaError_t If(void*, size_t&, In, First, Second, Rest, Counted, ptrdiff_t, Test, Other,
                        cudaStream_t = nullptr) {
    static_assert(sizeof(In) == 0, "warpup-unsupported: cub::DevicePartition::If into three parts");
    return cudaErrorNotSupported;
  }

 private:
  template <class In, class Flags, class Out, class Counted, class Test>
  static cudaError_t split(WARPUP_STORAGE, In in, Flags flags, Out out, Counted counted,
                           ptrdiff_t count, Test test, cudaStream_t stream) {
    const auto body = [=](auto first, auto last, auto flag, auto to) mutable {
      return detail::run::split(first, last, flag, to, thrust::make_reverse_iterator(to + count),
                                test);
    };
    return detail::count_into("cub::DevicePartition", storage, storage_bytes, count, stream,
                              counted, body, in, flags, out);
  }
};

struct DeviceRunLengthEncode {
  template <class In, class Out, class Lengths, class Counted>
  static cudaError_t Encode(WARPUP_STORAGE, In in, Out out, Lengths lengths, Counted counted,
                            ptrdiff_t count, cudaStream_t stream = nullptr) {
    const auto body = [](auto first, auto last, auto to, auto length) {
      ::cuda::std::equal_to<> are_equal;
      ptrdiff_t runs = 0;
      for (; first != last; ++runs) {
        to[runs] = *first;
        length[runs] = detail::run::pass_run(first, last, are_equal);
      }
      return runs;
    };
    return detail::count_into("cub::DeviceRunLengthEncode::Encode", storage, storage_bytes, count,
                              stream, counted, body, in, out, lengths);
  }

  template <class In, class Offsets, class Lengths, class Counted>
  static cudaError_t NonTrivialRuns(WARPUP_STORAGE, In in, Offsets offsets, Lengths lengths,
                                    Counted counted, ptrdiff_t count,
                                    cudaStream_t stream = nullptr) {
    const auto body = [](auto first, auto last, auto offset, auto length) {
      ::cuda::std::equal_to<> are_equal;
      ptrdiff_t runs = 0;
      for (auto at = first; at != last;) {
        const ptrdiff_t start = at - first, same = detail::run::pass_run(at, last, are_equal);
        if (same == 1) continue;
        offset[runs] = start;
        length[runs++] = same;
      }
      return runs;
    };
    return detail::count_into("cub::DeviceRunLengthEncode::NonTrivialRuns", storage, storage_bytes,
                              count, stream, counted, body, in, offsets, lengths);
  }
};

}  // namespace cub
