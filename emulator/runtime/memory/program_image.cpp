#include "emulator/runtime/memory/program_image.hpp"

#include <link.h>

#include <algorithm>

namespace warpup_emu {

// The loader lists the program itself first, and its libraries after it.
ProgramImage::ProgramImage() {
  const auto visit = [](dl_phdr_info* object, size_t, void* data) {
    auto& image = *static_cast<ProgramImage*>(data);
    if (image.read_only.empty()) image.load_address = object->dlpi_addr;
    for (int i = 0; i < object->dlpi_phnum; ++i) {
      const auto& segment = object->dlpi_phdr[i];
      if (segment.p_type == PT_GNU_RELRO ||
          (segment.p_type == PT_LOAD && (segment.p_flags & PF_W) == 0)) {
        image.read_only.push_back({object->dlpi_addr + segment.p_vaddr, segment.p_memsz});
      }
    }
    return 0;
  };
  dl_iterate_phdr(visit, this);
}

Range ProgramImage::read_only_range_at(uintptr_t address) const {
  const auto found = std::find_if(read_only.begin(), read_only.end(),
                                  [&](const Range& range) { return range.contains(address); });
  return found != read_only.end() ? *found : Range{};
}

Range thread_local_storage() {
  static thread_local Range range{};
  const auto visit_first = [](dl_phdr_info* program, size_t, void*) {
    for (int i = 0; i < program->dlpi_phnum; ++i) {
      if (program->dlpi_phdr[i].p_type == PT_TLS)
        range = {address_of(program->dlpi_tls_data), program->dlpi_phdr[i].p_memsz};
    }
    return 1;
  };
  if (range.size == 0) dl_iterate_phdr(visit_first, nullptr);
  return range;
}

}  // namespace warpup_emu
