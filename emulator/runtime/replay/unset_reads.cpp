#include "emulator/runtime/replay/unset_reads.hpp"

#include <algorithm>
#include <cstring>

#include "emulator/runtime/checks/unset_values.hpp"
#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {
namespace {

// As numbers these are 0, a huge positive value, and -1 or NaN. The usual garbage is very negative.
constexpr std::array<uint8_t, 3> kGarbage = {0x00, kCopiedGarbage, 0xFF};

}  // namespace

void UnsetReads::put_garbage(Range bytes, uint8_t garbage) {
  if (Region* region = region_at(bytes.begin)) {
    bytes.size = std::min(bytes.size, region->live.end() - bytes.begin);
    region->written.add(bytes.begin - region->base(), bytes.size);
    for (uintptr_t at = bytes.begin; region->space != Space::shared && at < bytes.end(); ++at)
      replaced_.try_emplace(at, *bytes_at(at));
  }
  std::memset(bytes_at(bytes.begin), garbage, bytes.size);
}

void UnsetReads::add(Launch& launch, const Site& site, Range bytes, bool is_all_unset) {
  instructions_.insert(site.frames.front());
  has_whole_read_ |= is_all_unset;
  launch.replay.save_checkpoint(launch, site.id);
  const Variation& variation = launch.replay.variation();
  if (variation.kind != Variation::Kind::unset_values ||
      (variation.instruction != 0 && variation.instruction != site.frames.front()) ||
      (!is_all_unset && variation.garbage != kCopiedGarbage))
    return;
  if (is_all_unset && !holds_unset_word(bytes.begin)) return put_garbage(bytes, variation.garbage);
  for (uintptr_t word = bytes.begin / 4 * 4; word < bytes.end(); word += 4) {
    if (holds_unset_word(word)) put_garbage({word, 4}, variation.garbage);
  }
}

bool UnsetReads::explains_long_loop(const Launch& launch, uint64_t steps) {
  constexpr uint64_t kLongLoop = 10'000'000;
  if (!any() || !launch.replay.has_checkpoint() || steps < kLongLoop + 8 * longest_loop_tried_)
    return false;
  longest_loop_tried_ = steps;
  const long long halfway = steps_taken() - static_cast<long long>(steps / 2);
  const Outcome with_zeros = launch.replay.run({Variation::Kind::unset_values, 0, 0, halfway});
  has_made_long_loop_ = with_zeros.position > launch.position();
  return has_made_long_loop_;
}

void UnsetReads::restore_unset_bytes() const {
  for (const auto& [address, held] : replaced_) *bytes_at(address) = held;
}

void UnsetReads::judge(Launch& launch, const Outcome& actual) const {
  constexpr size_t kMostTriedAlone = 8;
  if (!any()) return;
  if (has_made_long_loop_) return launch.findings.drop_fatal();
  std::set<uintptr_t> harmful;
  for (const uint8_t garbage : kGarbage) {
    if (!has_whole_read_ && garbage != kCopiedGarbage) continue;
    const Outcome other = launch.replay.run({Variation::Kind::unset_values, garbage});
    if (garbage == 0 && !other.has_overflowed) launch.findings.drop_overflows();
    if (other.matches(actual)) continue;
    if (!other.fails_like(actual)) launch.findings.drop_fatal();
    if (instructions_.size() > 1 && instructions_.size() <= kMostTriedAlone) {
      for (const uintptr_t one : instructions_) {
        if (!launch.replay.run({Variation::Kind::unset_values, garbage, one}).matches(actual))
          harmful.insert(one);
      }
    }
    if (harmful.empty()) harmful = instructions_;
    break;
  }
  launch.findings.keep_unset_reads(harmful);
}

}  // namespace warpup_emu
