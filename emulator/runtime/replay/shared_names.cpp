#include "emulator/runtime/replay/shared_names.hpp"

#include "emulator/runtime/launch/launch.hpp"
#include "warpup_emu/locals.h"

namespace warpup_emu {

uintptr_t SharedNames::use(Launch& launch, const char* name, unsigned declaration,
                           uintptr_t caller) {
  for (const SharedName& known : names_) {
    if (known.declaration == declaration) return known.memory->base();
  }
  const Region* memory = &dynamic_shared_region();
  const SiteId site = site_at(caller).id;
  if (!names_.empty()) {
    launch.replay.save_checkpoint(launch, site);
    if (launch.replay.varies(Variation::Kind::separate_shared_arrays)) {
      Region& own = copy_for_replay(*memory);
      own.is_dynamic_shared = true;
      own.owner = 0;  // so that it starts unset
      memory = &own;
    }
  }
  names_.push_back({name, declaration, site, memory});
  return memory->base();
}

void SharedNames::judge(Launch& launch, const Outcome& actual) const {
  if (names_.size() < 2) return;
  // Code that passes data from one name to the other on purpose reads unset memory in the replay.
  const Outcome apart = launch.replay.run({Variation::Kind::separate_shared_arrays});
  if (apart.matches(actual) || apart.has_crashed || apart.failure != cudaSuccess ||
      apart.has_read_unset)
    return;
  const SharedName &first = names_[0], &second = names_[1];
  launch.findings.add_cause(
      {"aliasing",
       second.site,
       cat("`", second.name, "` and `", first.name,
           "` are used as two arrays, but all `extern __shared__` arrays start at the same "
           "address, so they overwrite each other"),
       "declare one array and divide it yourself, as in `float* second = first + blockDim.x;`",
       {{first.site, cat("`", first.name, "` is the other name for that memory")}}});
}

char* use_shared_name(void* array, const char* name, unsigned declaration) {
  if (context.gpu_thread == nullptr) return static_cast<char*>(array);
  return reinterpret_cast<char*>(
      bytes_at(running->shared_names.use(*running, name, declaration, WARPUP_CALLER)));
}

}  // namespace warpup_emu
