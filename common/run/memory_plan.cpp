#include "common/run/memory_plan.hpp"

#include <algorithm>

#include "common/core/device.hpp"
#include "common/run/host.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

std::optional<std::string> compare_with_room(int arrays, uint64_t n, Type type, double room,
                                             const std::string& whose) {
  const double bytes = static_cast<double>(n) * arrays * static_cast<double>(size_of(type));
  if (arrays == 0 || bytes <= room) return std::nullopt;
  const auto fitting =
      static_cast<uint64_t>(std::max(room, 0.0) / arrays / static_cast<double>(size_of(type)));
  return cat(counted(n, name_of(type)), " do not fit: ", counted(arrays, "array"), " × ",
             with_commas(n), " × ", size_of(type), " bytes = ", memory_size(bytes), ",\nand ",
             whose, " ", memory_size(std::max(room, 0.0)), ", enough for about ",
             with_commas(fitting), ".");
}

}  // namespace

std::optional<std::string> why_too_large(const std::vector<Row>& rows, const Options& options,
                                         uint64_t n, Type type) {
  constexpr double kUsableShare = 0.9;  // of the host's: the system needs some too
  constexpr double kGpuReserveBytes = 128e6;
  const FreeMemory host = free_host_memory();
  const char* whose = host.is_container_limit ? "this container's memory limit leaves"
                                              : "this machine's free memory can spare";
  for (const Row& row : rows) {
    if (options.skips(row.name) || row.fixed_n != 0 || row.is_only_emulated ||
        (row.place == Place::gpu && device::is_emulated()))
      continue;
    const uint64_t held = row.window != 0 ? std::min(n, row.window) : n;
    if (auto reason = compare_with_room(row.host_arrays, held, type,
                                        kUsableShare * static_cast<double>(host.bytes), whose))
      return reason;
    if (row.gpu_arrays == 0) continue;
    const device::Facts& gpu = device::facts();
    const double room = static_cast<double>(gpu.free_bytes) -
                        2 * static_cast<double>(gpu.cache_bytes) - kGpuReserveBytes;
    if (auto reason = compare_with_room(
            row.gpu_arrays, held, type, row.leaves_half_the_gpu ? room / 2 : room,
            row.leaves_half_the_gpu ? "managed memory may take half of what the GPU has free,"
                                    : "the GPU's free memory can spare"))
      return reason;
  }
  return std::nullopt;
}

std::optional<std::string> why_too_large_to_emulate(const std::vector<Row>& rows, uint64_t n,
                                                    Type type) {
  constexpr double kScratchBytes = 2e6;
  int arrays = 0;
  for (const Row& row : rows) {
    if (row.emulates_asked_n()) arrays = std::max(arrays, row.host_arrays + row.gpu_arrays);
  }
  if (arrays == 0) return std::nullopt;
  const auto reason = compare_with_room(
      arrays, n, type, static_cast<double>(device::facts().memory_bytes) - kScratchBytes,
      "with no GPU, the emulator's limit (WARPUP_EMU_MEMORY_MB) is");
  return reason ? std::optional(*reason + " This size needs a GPU.") : std::nullopt;
}

}  // namespace warpup
