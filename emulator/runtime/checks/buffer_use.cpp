// What every way of checking a kernel's access begins with: finding its buffer.

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/memory/program_image.hpp"

namespace warpup_emu {

Region* buffer_for_kernel(const GpuThread& thread, uintptr_t address, size_t bytes, Access access,
                          uintptr_t caller) {
  Region* region = region_at(address);
  if (const Range constants = the<ProgramImage>().read_only_range_at(address);
      region == nullptr && is_read(access) && constants.size != 0) {
    kernel_windows().open(address, {constants.begin, constants.end(), 0, 0, {}, {}, {}, {}});
    return nullptr;
  }
  if (region == nullptr || region->space == Space::host || !region->live.contains(address, bytes)) {
    need_block_order();
    fail_launch(cudaErrorIllegalAddress,
                bad_device_address(thread, site_at(caller), address, bytes, access));
  }
  if (region->space == Space::constant && !is_read(access)) {
    fail_launch(cudaErrorIllegalAddress,
                {"out-of-bounds", site_at(caller).id,
                 cat(running->who(thread), " writes `", region->name, "`, which is __constant__"),
                 "kernels can only read constant memory; make it __device__, or set it from the "
                 "host with cudaMemcpyToSymbol"});
  }
  return region;
}

void give_to_block(Region& shared, Launch& launch, uintptr_t caller) {
  Block& block = launch.block;
  shared.owner = block.number;
  shared.first_written_at = 0;
  block.shared_arrays.push_back(&shared);
  if (!launch.checks_bounds_only) make_unset(shared, 0, shared.size);
  if (shared.is_dynamic_shared) return;
  block.static_shared_bytes += shared.size;
  if (block.static_shared_bytes <= kDefaultSharedBytes) return;
  fail_launch(cudaErrorLaunchOutOfResources,
              {"bad-launch",
               shared.allocated_at,
               cat("the kernel declares ", with_commas(block.static_shared_bytes),
                   " bytes of shared memory, and the limit is ", with_commas(kDefaultSharedBytes)),
               "use smaller tiles",
               {{site_at(caller).id, "it is used here"},
                {launch.operation.site, "the kernel was launched here"}}});
}

void note_poll(GpuThread& thread, uintptr_t address, SiteId site) {
  if (thread.polled == address && thread.waiting_at == site) yield(thread);
  thread.polled = address;
  thread.waiting_at = site;
}

}  // namespace warpup_emu
