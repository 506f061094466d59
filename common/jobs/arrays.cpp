#include "common/jobs/arrays.hpp"

#include <cmath>
#include <optional>
#include <utility>

#include "common/core/buffer.hpp"
#include "common/core/device.hpp"
#include "common/core/inputs.hpp"
#include "common/core/sampled_output.hpp"
#include "common/run/emulation.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup {

float Input::operator[](size_t index) const {
  return static_cast<float>(static_cast<int32_t>(1 + (random_bits(seed, index) & (limit - 1))));
}

namespace {

constexpr uint64_t kSummableLimit = 1 << 15, kExactLimit = 1 << 24;

// One run of a job, at one size.
struct Work {
  Input input;
  uint64_t input_size, output_size;
  std::function<void(const float* in, float* out)> run;
  std::function<float(size_t index)> expected;
  std::function<std::string(size_t index)> name_of_output;
  std::string context;  // what a failure is prefixed with
};

class ArrayTrial : public Trial {
 public:
  explicit ArrayTrial(Work work)
      : work_(std::move(work)),
        in_(Place::gpu, {"in", "float", sizeof(float), work_.input_size}),
        out_(Place::gpu, {"out", "float", sizeof(float), work_.output_size}) {
    in_.write([&](void* data, uint64_t first, size_t count) {
#pragma omp parallel for schedule(static) if (count > kWorthThreads)
      for (size_t i = 0; i < count; ++i) static_cast<float*>(data)[i] = work_.input[first + i];
    });
  }

  void poison() override { out_.poison(work_.output_size); }
  void run() override { work_.run(in_.as<float>(), out_.as<float>()); }

  Outcome verify() override {
    if (!out_.guards_are_intact(work_.output_size))
      return {Outcome::wrong, work_.context + "memory just outside the output was overwritten"};
    if (emulation::is_sampling())
      return judge_sampled_output(out_, work_.output_size, work_.expected);
    uint64_t wrong = 0, unwritten = 0;
    std::string example;
    out_.read(work_.output_size, [&](void* data, uint64_t first, size_t count) {
      const float* values = static_cast<float*>(data);
      size_t first_wrong = count;
#pragma omp parallel for reduction(+ : wrong, unwritten) reduction(min : first_wrong) if (count > kWorthThreads)
      for (size_t i = 0; i < count; ++i) {
        if (values[i] == work_.expected(first + i)) continue;
        ++wrong;
        unwritten += is_poison(values + i, sizeof(float)) ? 1 : 0;
        first_wrong = std::min(first_wrong, i);
      }
      if (example.empty() && first_wrong < count)
        example = describe(first + first_wrong, values[first_wrong]);
    });
    if (wrong == 0) return {};
    if (unwritten == work_.output_size)
      return {Outcome::untouched, "nothing was written to the output"};
    return {Outcome::wrong,
            cat(work_.context, with_commas(wrong), " of ", counted(work_.output_size, "element"),
                wrong == 1 ? " is" : " are", " wrong: ", example)};
  }

 private:
  std::string describe(size_t index, float value) const {
    if (is_poison(&value, sizeof value)) return work_.name_of_output(index) + " was never written";
    return cat(work_.name_of_output(index), " should be ", exact_number(work_.expected(index), 8),
               " but is ", exact_number(value, 8));
  }

  Work work_;
  Buffer in_, out_;
};

Row row_of(std::string name, const char* table, const std::function<Work(const Case&)>& work_for) {
  Row row;
  row.name = std::move(name);
  row.table = table;
  row.place = Place::gpu;
  row.gpu_arrays = row.arrays_moved = 2;
  row.prepare = [=](const Case& inputs) { return std::make_unique<ArrayTrial>(work_for(inputs)); };
  return row;
}

std::string name_of_element(size_t index) { return "element " + with_commas(index); }

struct Matrix {
  uint64_t rows, columns;

  std::string name() const { return cat(with_commas(rows), " × ", with_commas(columns)); }
};

Matrix matrix_for(const Case& inputs, Shape shape) {
  if (inputs.columns != 0) return {inputs.n / inputs.columns, inputs.columns};
  const auto side = static_cast<uint64_t>(std::sqrt(static_cast<double>(inputs.n)));
  if (shape == Shape::wide && side >= 4) return {side / 4, side * 4};
  if (shape == Shape::odd && side >= 2) return {side - 1, side + 1};
  return {side, side};
}

// These are the shapes that a GPU is timed on. The odd one is enough at the first large size.
std::vector<Case> large_matrices(uint64_t n) {
  const auto case_of = [n](Shape shape) {
    const Matrix matrix = matrix_for({n}, shape);
    Case inputs{matrix.rows * matrix.columns};
    inputs.columns = matrix.columns;
    return inputs;
  };
  if (n <= kLargeSize) return {case_of(Shape::odd)};
  return {case_of(Shape::odd), case_of(Shape::wide)};
}

void give_shape(Row& row, Shape shape) {
  row.shape = [shape](const Case& inputs) { return matrix_for(inputs, shape).name(); };
  row.elements = [shape](uint64_t n) {
    const Matrix matrix = matrix_for({n}, shape);
    return matrix.rows * matrix.columns;
  };
  // The goals are judged on the largest, whose rows are whole tiles.
  for (const Matrix matrix : {Matrix{64, 64},
                              {32, 96},
                              {33, 33},
                              {65, 40},
                              {31, 33},
                              {1, 1},
                              {1, 100},
                              {100, 1},
                              {128, 192}}) {
    Case& inputs = row.own_cases.emplace_back();
    inputs.n = matrix.rows * matrix.columns;
    inputs.columns = matrix.columns;
  }
}

}  // namespace

Row array_row(std::string name, const ArrayFunction& function, const ArrayJob& job) {
  return row_of(std::move(name), "the cases", [=](const Case& inputs) {
    const Input input = {inputs.seed, kSummableLimit};
    const uint64_t n = inputs.n;
    return Work{input,
                n,
                job.output_size(n),
                [=](const float* in, float* out) { function(in, out, n); },
                [=](size_t index) { return job.expected(input, n, index); },
                name_of_element,
                cat("for n = ", with_commas(n), ", ")};
  });
}

Row transpose_row(std::string name, const Transpose& transpose, Shape shape) {
  Row row = row_of(std::move(name), "transpose", [=](const Case& inputs) {
    const Input input = {inputs.seed, kExactLimit};
    const Matrix matrix = matrix_for(inputs, shape);
    const uint64_t rows = matrix.rows, columns = matrix.columns;
    return Work{input,
                rows * columns,
                rows * columns,
                [=](const float* in, float* out) { transpose(in, out, rows, columns); },
                [=](size_t index) { return input[index % rows * columns + index / rows]; },
                [=](size_t index) {
                  return cat("row ", index / rows, ", column ", index % rows, " of out");
                },
                cat("for ", matrix.name(), ", ")};
  });
  give_shape(row, shape);
  row.own_large_cases = large_matrices;
  row.largest_unsampled_n = kLargeSize;
  row.needs_real_gpu = shape != Shape::square;  // the square row's check covers these shapes
  if (shape != Shape::square)
    row.remark = shape == Shape::wide ? "16 times as wide as tall" : "a row fewer, a column more";
  return row;
}

Row device_copy_row(std::string name) {
  Row row = row_of(std::move(name), "transpose", [](const Case& inputs) {
    const Input input = {inputs.seed, kExactLimit};
    const Matrix matrix = matrix_for(inputs, Shape::square);
    const uint64_t size = matrix.rows * matrix.columns;
    return Work{input,
                size,
                size,
                [=](const float* in, float* out) { device::copy(out, in, size * sizeof(float)); },
                [=](size_t index) { return input[index]; },
                name_of_element,
                ""};
  });
  give_shape(row, Shape::square);
  row.needs_real_gpu = true;  // the emulator would find nothing to count
  return row;
}

}  // namespace warpup
