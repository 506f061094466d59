// Rows that add up one array.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <type_traits>

#include "common/core/row.hpp"

namespace warpup {

// What a T is summed in.
template <class T>
using TotalOf = std::conditional_t<std::is_integral_v<T>, long long, T>;

// The three shapes of a sum. `partial_sums` is scratch space on the GPU.
template <class T>
using CpuSum = std::function<TotalOf<T>(const T* values, size_t n)>;
template <class T>
using SumToHost = std::function<TotalOf<T>(const T* values, size_t n, TotalOf<T>* partial_sums)>;
template <class T>
using SumOnGpu =
    std::function<void(const T* values, size_t n, TotalOf<T>* partial_sums, TotalOf<T>* result)>;

// A sum for float, and perhaps for double and int too.
template <template <class> class Sum>
struct ForTypes {
  Sum<float> for_float;
  Sum<double> for_double = {};
  Sum<int> for_int = {};
};

// A function that is overloaded for all three, as a ForTypes.
#define WARPUP_EACH_TYPE(function) \
  { WARPUP_OVERLOADS(function), WARPUP_OVERLOADS(function), WARPUP_OVERLOADS(function) }
#define WARPUP_OVERLOADS(function) [](auto... arguments) { return function(arguments...); }

enum class Terms {
  random,       // between 0 and 1
  harmonic,     // 1, 1/2, 1/3, ...
  at_the_ends,  // whole numbers near both ends and zeros between, for a sample of the blocks
};

enum class ResultOn { host, gpu };

constexpr size_t kUsualPartialSums = 1024;

struct SumSetup {
  ResultOn wanted =
      ResultOn::gpu;  // if the function leaves the result elsewhere, the copy is timed too
  size_t partial_sums = kUsualPartialSums;
  // Holds the rounding error to that of a tree with this many additions from leaf to root.
  double (*tree_depth)(uint64_t n) = nullptr;
};

// The values are on the host.
Row cpu_sum(RowName name, const ForTypes<CpuSum>& sum, Terms terms = Terms::random);

// The values are on the GPU.
Row gpu_sum_to_host(RowName name, const ForTypes<SumToHost>& sum,
                    const SumSetup& setup = {ResultOn::host});
Row gpu_sum(RowName name, const ForTypes<SumOnGpu>& sum, const SumSetup& setup = {});

Goal each_value_is_read_once();
Goal blocks_add_up_as_a_tree();

}  // namespace warpup
