// Describes the job of this lesson, and lists the rows that do it.
// docs/writing-lessons.md explains each call.

#include "common/core/lesson.hpp"
#include "stages.hpp"

using namespace warpup;

constexpr float kFactor = 2.5F;

// What element i of the output should be.
double reference(size_t /*n*/, Values<float> x, Values<float> y, size_t i) {
  return double{kFactor} * x[i] + y[i];
}

void saxpy_on_cpu(float a, const float* x, const float* y, float* out, size_t n) {
  for (size_t i = 0; i < n; ++i) out[i] = a * x[i] + y[i];
}

int main(int argc, char** argv) {
  Job<> job("saxpy");
  const auto x = job.input<float>("x", length);
  const auto y = job.input<float>("y", length);
  const auto out = job.output<float>("out", length);
  job.expect(out, within(1e-6), reference, x, y);
  job.flops([](size_t n) { return 2 * n; });
  const auto call = job.called_with(kFactor, x, y, out, length);

  Lesson lesson("@TITLE@");
  lesson.n_with_gpu = 100'000'000;
  lesson.rows = {
      call.on_cpu({"cpu", "CPU, one core"}, saxpy_on_cpu),
      call.on_gpu({"gpu", "GPU"}, yours::saxpy)
          .yours()
          .also_check(300'007)  // a size that needs many blocks
          .goal(many_blocks_share_the_work().at("saxpy_kernel")),
  };
  lesson.conclusions = {compare("gpu", "cpu")};
  return lesson.run(argc, argv);
}
