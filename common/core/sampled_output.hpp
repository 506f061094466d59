// Judges an output that only a sample of a grid's blocks has written.
#pragma once

#include <cstddef>
#include <cstdint>

#include "common/core/buffer.hpp"
#include "common/core/row.hpp"

namespace warpup {

// It is right if all that was written is right, both of its ends were written, and the blocks wrote
// their share of the rest. Anything else calls for a run of all the blocks, and has no description.
template <class Expected>
Outcome judge_sampled_output(const Buffer& output, uint64_t size, const Expected& expected) {
  constexpr double kLeastShare = 0.95;  // the blocks at an edge may have less to write
  uint64_t written = 0, wrong = 0, ends_written = 0;
  output.read(size, [&](void* data, uint64_t first, size_t count) {
    const float* values = static_cast<float*>(data);
    for (uint64_t i = first; i < first + count; ++i, ++values) {
      if (is_poison(values, sizeof(float))) continue;
      ++written;
      wrong += *values == expected(i) ? 0 : 1;
      ends_written += i == 0 || i + 1 == size ? 1 : 0;
    }
  });
  const bool has_its_share = static_cast<double>(written * warpup_emu::kBlocksPerSampledBlock) >=
                             kLeastShare * static_cast<double>(size);
  return {wrong == 0 && ends_written == 2 && has_its_share ? Outcome::right : Outcome::wrong};
}

}  // namespace warpup
