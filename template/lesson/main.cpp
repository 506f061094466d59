// Checks and times the student's saxpy.

#include "common/core/lesson.hpp"
#include "common/jobs/arrays.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  const ArrayJob job = {[](size_t n) { return n; },
                        [](const Input& x, size_t, size_t i) { return 2 * x[i] + x[i]; }};
  const auto saxpy = [](const float* x, float* out, size_t n) { yours::saxpy(2, x, x, out, n); };

  Lesson lesson("@TITLE@");
  lesson.rows = {array_row("GPU", saxpy, job).yours()};
  return lesson.run(argc, argv);
}
