// Transposes that move the same bytes in different orders, against a plain copy of them.

#include "common/core/goals.hpp"
#include "common/core/lesson.hpp"
#include "common/jobs/arrays.hpp"
#include "common/view/units.hpp"
#include "stages.hpp"

using namespace warpup;
using warpup_emu::LaunchCounts;

namespace {

// By bytes and not by requests, so that it holds for wide loads too.
Judgment is_coalesced(const Evidence& run) {
  const auto moved = static_cast<double>(total(run, &LaunchCounts::sectors) * 32);
  const double times = moved / static_cast<double>(2 * run.n * sizeof(float));
  return {moved > 0 && times <= 1.25,
          "its sectors hold " + three_digits(times) + "× the bytes that it needs"};
}

Judgment has_no_conflicts(const Evidence& run) {
  const uint64_t conflicts = total(run, &LaunchCounts::bank_conflicts);
  return {is_coalesced(run).is_met && conflicts == 0,
          is_coalesced(run).is_met ? counted(conflicts, "conflict") : "it is not coalesced yet"};
}

}  // namespace

int main(int argc, char** argv) {
  Lesson lesson("coalescing and banks");
  lesson.n = uint64_t{8192} * 8192;
  lesson.rows = {
      device_copy_row("device copy").baseline(),
      transpose_row("naive", given::naive).with_traffic(),
      transpose_row("tiled", yours::tiled)
          .yours()
          .with_traffic()
          .goal({"read and write global memory along its rows", is_coalesced, "transpose_kernel"})
          .goal(many_blocks_share_the_work().at("void transpose(")),
      transpose_row("padded", yours::padded)
          .yours()
          .with_traffic()
          .goal({"read the padded tile with no bank conflict", has_no_conflicts, "void padded("}),
      transpose_row("tuned", given::tuned_transpose),
      transpose_row("padded, wide", yours::padded, Shape::wide).yours(),
      transpose_row("padded, odd", yours::padded, Shape::odd).yours(),
  };
  lesson.conclusions = {compare("tiled", "naive"), compare("padded", "tiled"),
                        share_of("padded", "device copy"), share_of("tuned", "device copy")};
  return lesson.run(argc, argv);
}
