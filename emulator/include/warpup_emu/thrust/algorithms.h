// The algorithms as a program calls them: with a policy first, or with none.
#pragma once

#include "sorted_ranges.h"

namespace thrust {
namespace detail {

template <bool kForGpu>
struct Policy {
  static constexpr bool kIsForGpu = kForGpu;

  constexpr Policy on(cudaStream_t in_stream) const { return {in_stream, waits}; }
  // The emulator's algorithms use scratch memory of their own.
  template <class Allocator>
  constexpr Policy operator()(Allocator&&) const {
    return *this;
  }

  cudaStream_t stream = nullptr;
  bool waits = true;
};

template <class T>
inline constexpr bool is_policy =
    std::is_same_v<T, Policy<true>> || std::is_same_v<T, Policy<false>>;

// Lives for as long as an algorithm runs, and then waits for the work that it has queued.
template <bool kForGpu>
struct WholeCall : Call<kForGpu> {
  WholeCall(const char* called, const Policy<kForGpu>& policy)
      : Call<kForGpu>(called, policy.stream), waits(policy.waits) {
    cccl::begin_call(*this);
  }
  ~WholeCall() {
    if (waits) cccl::wait_for_call(*this);
  }
  bool waits;
};

template <class... A>
constexpr auto policy_for() {
  constexpr int kSides = (side_of<std::decay_t<A>> | ...);
  static_assert(kSides != (kHost | kDevice),
                "this algorithm is given one range on the host and one on the GPU, and only "
                "thrust::copy can take both; copy the host's data to a device_vector first, and "
                "wrap a pointer from cudaMalloc in thrust::device_pointer_cast");
  return Policy<kSides != kHost>{};
}

}  // namespace detail

// Kernels may use these too, so they are constants.
inline constexpr detail::Policy<true> device{};
inline constexpr detail::Policy<false> host{}, seq{};

namespace cuda_cub {
inline constexpr detail::Policy<true> par{}, par_nosync{nullptr, false};
}  // namespace cuda_cub
namespace cpp {
inline constexpr detail::Policy<false> par{};
}  // namespace cpp

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name.
#define WARPUP_WITH_POLICY(name)                                       \
  template <bool kForGpu, class... A>                                  \
  auto name(const detail::Policy<kForGpu>& policy, A&&... arguments) { \
    const detail::WholeCall<kForGpu> call("thrust::" #name, policy);   \
    return detail::run::name(call, detail::plain(arguments)...);       \
  }
#define WARPUP_ALGORITHM(name)                                                                 \
  WARPUP_WITH_POLICY(name)                                                                     \
  template <class First, class Second, class... A, detail::if_iterator<First> = 0>             \
  auto name(First first, Second second, A&&... arguments) {                                    \
    const detail::WholeCall call("thrust::" #name, detail::policy_for<First, Second, A...>()); \
    return detail::run::name(call, first, detail::plain(second), detail::plain(arguments)...); \
  }
// NOLINTEND(bugprone-macro-parentheses)

// clang-format off
WARPUP_ALGORITHM(adjacent_difference) WARPUP_ALGORITHM(all_of) WARPUP_ALGORITHM(any_of)
WARPUP_ALGORITHM(binary_search) WARPUP_ALGORITHM(copy_if) WARPUP_ALGORITHM(count)
WARPUP_ALGORITHM(count_if) WARPUP_ALGORITHM(equal) WARPUP_ALGORITHM(equal_range)
WARPUP_ALGORITHM(exclusive_scan) WARPUP_ALGORITHM(exclusive_scan_by_key) WARPUP_ALGORITHM(fill)
WARPUP_ALGORITHM(fill_n) WARPUP_ALGORITHM(find) WARPUP_ALGORITHM(find_if)
WARPUP_ALGORITHM(find_if_not) WARPUP_ALGORITHM(for_each) WARPUP_ALGORITHM(for_each_n)
WARPUP_ALGORITHM(gather) WARPUP_ALGORITHM(gather_if) WARPUP_ALGORITHM(generate)
WARPUP_ALGORITHM(generate_n) WARPUP_ALGORITHM(inclusive_scan)
WARPUP_ALGORITHM(inclusive_scan_by_key) WARPUP_ALGORITHM(inner_product)
WARPUP_ALGORITHM(is_partitioned) WARPUP_ALGORITHM(is_sorted) WARPUP_ALGORITHM(is_sorted_until)
WARPUP_ALGORITHM(lower_bound) WARPUP_ALGORITHM(max_element) WARPUP_ALGORITHM(merge)
WARPUP_ALGORITHM(merge_by_key) WARPUP_ALGORITHM(min_element) WARPUP_ALGORITHM(minmax_element)
WARPUP_ALGORITHM(mismatch) WARPUP_ALGORITHM(none_of) WARPUP_ALGORITHM(partition)
WARPUP_ALGORITHM(partition_copy) WARPUP_ALGORITHM(partition_point) WARPUP_ALGORITHM(reduce)
WARPUP_ALGORITHM(reduce_by_key) WARPUP_ALGORITHM(remove) WARPUP_ALGORITHM(remove_copy)
WARPUP_ALGORITHM(remove_copy_if) WARPUP_ALGORITHM(remove_if) WARPUP_ALGORITHM(replace)
WARPUP_ALGORITHM(replace_copy) WARPUP_ALGORITHM(replace_copy_if) WARPUP_ALGORITHM(replace_if)
WARPUP_ALGORITHM(reverse) WARPUP_ALGORITHM(reverse_copy) WARPUP_ALGORITHM(scatter)
WARPUP_ALGORITHM(scatter_if) WARPUP_ALGORITHM(sequence) WARPUP_ALGORITHM(set_difference)
WARPUP_ALGORITHM(set_intersection) WARPUP_ALGORITHM(set_symmetric_difference)
WARPUP_ALGORITHM(set_union) WARPUP_ALGORITHM(shuffle) WARPUP_ALGORITHM(shuffle_copy)
WARPUP_ALGORITHM(sort) WARPUP_ALGORITHM(sort_by_key) WARPUP_ALGORITHM(stable_partition)
WARPUP_ALGORITHM(stable_partition_copy) WARPUP_ALGORITHM(stable_sort)
WARPUP_ALGORITHM(stable_sort_by_key) WARPUP_ALGORITHM(swap_ranges) WARPUP_ALGORITHM(tabulate)
WARPUP_ALGORITHM(transform) WARPUP_ALGORITHM(transform_exclusive_scan)
WARPUP_ALGORITHM(transform_if) WARPUP_ALGORITHM(transform_inclusive_scan)
WARPUP_ALGORITHM(transform_reduce) WARPUP_ALGORITHM(uninitialized_copy)
WARPUP_ALGORITHM(uninitialized_fill) WARPUP_ALGORITHM(uninitialized_fill_n) WARPUP_ALGORITHM(unique)
WARPUP_ALGORITHM(unique_by_key) WARPUP_ALGORITHM(unique_by_key_copy) WARPUP_ALGORITHM(unique_copy)
WARPUP_ALGORITHM(unique_count) WARPUP_ALGORITHM(upper_bound)
WARPUP_WITH_POLICY(copy) WARPUP_WITH_POLICY(copy_n)
#undef WARPUP_ALGORITHM
#undef WARPUP_WITH_POLICY

template <class In, class Out>
Out copy(In first, In last, Out out) {
  return detail::run::copy_anywhere("thrust::copy", first, last, out);
}
// clang-format on

template <class In, class Count, class Out>
Out copy_n(In first, Count count, Out out) {
  return detail::run::copy_anywhere("thrust::copy_n", first, detail::after(first, count), out);
}

}  // namespace thrust
