// nvcc compiles a file twice, with __CUDA_ARCH__ defined for the device and not for the host. The
// emulator compiles it once, as the device sees it, so a function that differs gets both bodies.
#pragma once

#include <string>
#include <string_view>

namespace warpup_emu {

// Whether any of the program's own files, as named in preprocessed source, has __CUDA_ARCH__ in it.
bool tests_architecture(std::string_view preprocessed);

std::string merge_host_branches(std::string_view for_device, std::string_view for_host);

}  // namespace warpup_emu
