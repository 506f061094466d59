#include "emulator/runtime/memory/shadow.hpp"

#include <algorithm>
#include <utility>

namespace warpup_emu {

Shadow::Shadow(size_t bytes)
    : bytes_((bytes + 3) / 4 * 4),
      writes_(bytes_ / 4 * sizeof(Stamp)),
      latest_(bytes_ / 4 * sizeof(Stamp)),
      distant_(bytes_ / 4 * sizeof(Stamp)) {}

void Shadow::split_into_bytes() {
  for (const auto& [array, used] :
       {std::pair{&writes_, has_writes}, {&latest_, has_latest}, {&distant_, has_distant}}) {
    LazyPages finer(bytes_ * sizeof(Stamp));
    for (size_t word = 0; used && word < bytes_ / 4; ++word) {
      const Stamp& stamp = array->as<Stamp>()[word];
      if (stamp.serial != 0) std::fill_n(finer.as<Stamp>() + word * 4, 4, stamp);
    }
    *array = std::move(finer);
  }
  shift_ = 0;
}

}  // namespace warpup_emu
