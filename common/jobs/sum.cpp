#include "common/jobs/sum.hpp"

#include <limits>
#include <map>
#include <numeric>
#include <utility>

#include "common/core/buffer.hpp"
#include "common/core/device.hpp"
#include "common/core/inputs.hpp"
#include "common/jobs/sum_verifier.hpp"
#include "common/run/emulation.hpp"

namespace warpup {
namespace {

template <class T>
class SumData : public SharedInputs {
 public:
  void choose(bool is_exact, Values values) {
    if (is_exact == is_exact_ && values == values_) return;
    is_exact_ = is_exact;
    values_ = values;
    is_filled_ = {};
    references_.clear();
  }

  const T* on(Place place) {
    const auto side = static_cast<size_t>(place);
    std::optional<Buffer>& buffer = buffers_[side];
    if (!buffer)
      buffer.emplace(place, Buffer::Layout{"values", name_of(made_for.type), sizeof(T), made_for.n,
                                           made_for.misalignment % 4});
    if (!std::exchange(is_filled_[side], true)) {
      buffer->write([this, whole = whole_numbers()](void* data, uint64_t first, size_t count) {
#pragma omp parallel for schedule(static) if (count > kWorthThreads)
        for (size_t i = 0; i < count; ++i) static_cast<T*>(data)[i] = value(whole, first + i);
      });
    }
    return buffer->template as<T>();
  }

  const SumReference& reference(uint64_t n) {
    const auto [entry, is_new] = references_.try_emplace(n);
    if (is_new && n > 0)
      entry->second = {n, total(n), static_cast<long double>(value(whole_numbers(), 0)),
                       static_cast<long double>(value(whole_numbers(), n - 1)),
                       std::is_integral_v<T> && !is_exact_};
    return entry->second;
  }

 private:
  static constexpr uint64_t kEnd = 4096;

  WholeNumbers<T> whole_numbers() const {
    return {made_for.seed, values_ == Values::at_the_ends ? 2 * kEnd : made_for.n};
  }

  T value(const WholeNumbers<T>& whole, uint64_t index) const {
    if (values_ == Values::at_the_ends && index >= kEnd && index + kEnd < made_for.n) return 0;
    if (is_exact_) return whole(index);
    return values_ == Values::harmonic ? static_cast<T>(1 / static_cast<double>(index + 1))
                                       : ordinary_value<T>(made_for.seed, index);
  }

  // In runs, so that the reference's own rounding stays below that of a tree of doubles.
  long double total(uint64_t n) const {
    constexpr uint64_t kRun = 1 << 16;
    using Wider = std::conditional_t<std::is_same_v<T, double>, long double,
                                     std::conditional_t<std::is_integral_v<T>, int64_t, double>>;
    const WholeNumbers<T> whole = whole_numbers();
    std::vector<Wider> runs(n / kRun + 1);
#pragma omp parallel for if (n > kWorthThreads)
    for (uint64_t first = 0; first < n; first += kRun) {
      Wider run = 0;
      for (uint64_t i = first; i < std::min(first + kRun, n); ++i) run += value(whole, i);
      runs[first / kRun] = run;
    }
    return std::accumulate(runs.begin(), runs.end(), 0.0L);
  }

  bool is_exact_ = true;
  Values values_ = Values::random;
  std::array<std::optional<Buffer>, 2> buffers_;
  std::array<bool, 2> is_filled_{};
  std::map<uint64_t, SumReference> references_;
};

// How a row calls its function, whichever of the three shapes that has.
struct SumShape {
  Place place;
  Values values;
  ResultOn left, wanted;
  size_t partial_sums;
};

template <class T>
class SumTrial : public Trial {
 public:
  using Total = TotalOf<T>;
  using Call = std::function<void(const T* values, size_t n, Total* partial_sums, Total* result)>;

  SumTrial(Call call, const SumShape& shape, const Case& inputs)
      : call_(std::move(call)),
        shape_(shape),
        case_(inputs),
        data_(inputs_for<SumData<T>>(inputs)) {
    data_->choose(inputs.is_exact, shape.values);
    values_ = data_->on(shape.place);
    if (shape.place == Place::cpu) return;
    const char* type = std::is_integral_v<T> ? "long long" : name_of(inputs.type);
    partial_sums_.emplace(Place::gpu,
                          Buffer::Layout{"partial_sums", type, sizeof(Total), shape.partial_sums});
    on_gpu_.emplace(Place::gpu, Buffer::Layout{"result", type, sizeof(Total), 1});
  }

  void poison() override {
    std::fill_n(reinterpret_cast<unsigned char*>(&on_host_), sizeof on_host_, kPoison);
    if (partial_sums_) partial_sums_->poison(shape_.partial_sums);
    if (on_gpu_) on_gpu_->poison(1);
  }

  void run() override {
    call_(values_, case_.n, partial_sums_ ? partial_sums_->as<Total>() : nullptr,
          result(shape_.left));
    if (shape_.left != shape_.wanted)
      device::copy(result(shape_.wanted), result(shape_.left), sizeof(Total));
  }

  Outcome verify() override {
    if (emulation::is_sampling()) run_on_values_at_the_ends();
    if (on_gpu_ &&
        !(on_gpu_->guards_are_intact(1) && partial_sums_->guards_are_intact(shape_.partial_sums))) {
      return {Outcome::wrong, "memory just outside the result or the partial sums was overwritten"};
    }
    Total got = on_host_;
    if (shape_.wanted == ResultOn::gpu) device::copy(&got, result(ResultOn::gpu), sizeof got);
    if (is_poison(&got, sizeof got))
      return {Outcome::untouched, "nothing was written to the result"};
    const SumReference& reference = data_->reference(case_.n);
    if (case_.is_exact || std::is_integral_v<T>) return judge_exact_sum(got, reference);
    const double depth = case_.tree_depth > 0 ? case_.tree_depth : static_cast<double>(case_.n);
    return judge_rounded_sum(got, reference, depth, std::numeric_limits<T>::epsilon() / 2.0);
  }

 private:
  // The blocks that a sample leaves out then have nothing to add, so the total must be exact again.
  void run_on_values_at_the_ends() {
    data_->choose(true, Values::at_the_ends);
    values_ = data_->on(shape_.place);
    poison();
    run();
    device::wait();
  }

  Total* result(ResultOn where) {
    return where == ResultOn::gpu ? on_gpu_->as<Total>() : &on_host_;
  }

  Call call_;
  SumShape shape_;
  Case case_;
  std::shared_ptr<SumData<T>> data_;
  const T* values_ = nullptr;
  std::optional<Buffer> partial_sums_, on_gpu_;
  Total on_host_ = 0;
};

template <class T, class Sum>
std::unique_ptr<Trial> sum_trial(const Sum& sum, const SumShape& shape, const Case& inputs) {
  const auto call = [sum](const T* values, size_t n, [[maybe_unused]] TotalOf<T>* partial_sums,
                          TotalOf<T>* result) {
    if constexpr (std::is_same_v<Sum, CpuSum<T>>) {
      *result = sum(values, n);
    } else if constexpr (std::is_same_v<Sum, SumToHost<T>>) {
      *result = sum(values, n, partial_sums);
    } else {
      sum(values, n, partial_sums, result);
    }
  };
  return std::make_unique<SumTrial<T>>(call, shape, inputs);
}

template <template <class> class Sum>
Row sum_row(std::string name, const ForTypes<Sum>& sum, const SumShape& shape) {
  Row row;
  row.name = std::move(name);
  row.table = "sum";
  row.place = shape.place;
  row.arrays_moved = 1;
  (shape.place == Place::cpu ? row.host_arrays : row.gpu_arrays) = 1;
  row.has_inexact_data = true;
  if (shape.place == Place::gpu) row.sampled_at_the_ends();
  row.shows_total = shape.values == Values::harmonic;
  if (shape.place == Place::gpu && shape.wanted == ResultOn::host)
    row.remark = "result on the host";
  if (sum.for_double) row.types.assign(kAllTypes.begin(), kAllTypes.end());
  row.prepare = [sum, shape](const Case& inputs) {
    if (inputs.type == Type::float64) return sum_trial<double>(sum.for_double, shape, inputs);
    return inputs.type == Type::int32 ? sum_trial<int>(sum.for_int, shape, inputs)
                                      : sum_trial<float>(sum.for_float, shape, inputs);
  };
  return row;
}

}  // namespace

Row cpu_sum(std::string name, const ForTypes<CpuSum>& sum, Values values) {
  return sum_row(std::move(name), sum, {Place::cpu, values, ResultOn::host, ResultOn::host, 0});
}

Row gpu_sum_to_host(std::string name, const ForTypes<SumToHost>& sum, ResultOn wanted,
                    size_t partial_sums) {
  return sum_row(std::move(name), sum,
                 {Place::gpu, Values::random, ResultOn::host, wanted, partial_sums});
}

Row gpu_sum(std::string name, const ForTypes<SumOnGpu>& sum, ResultOn wanted, size_t partial_sums) {
  return sum_row(std::move(name), sum,
                 {Place::gpu, Values::random, ResultOn::gpu, wanted, partial_sums});
}

}  // namespace warpup
