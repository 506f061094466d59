#include "unsupported.hpp"

#include <cstdlib>
#include <sstream>

#include "support/text.hpp"

namespace warpup_emu {
namespace {

struct Feature {
  std::string_view pattern;
  std::string_view name;
};

// Patterns start at a slash in the header's path.
constexpr Feature kHeaders[] = {
    {"/cub/", "CUB"},
    {"/thrust/", "Thrust"},
    {"/cuda/std/", "libcu++"},
    {"/cuda/atomic", "libcu++"},
    {"/cuda/barrier", "libcu++"},
    {"/cuda/pipeline", "libcu++"},
    {"/cuda/functional", "libcu++"},
    {"/cuda/semaphore", "libcu++"},
    {"/cublas", "cuBLAS"},
    {"/curand", "cuRAND"},
    {"/cufft", "cuFFT"},
    {"/cusparse", "cuSPARSE"},
    {"/cusolver", "cuSOLVER"},
    {"/cudnn", "cuDNN"},
    {"/cutlass/", "CUTLASS"},
    {"/nccl.h", "NCCL"},
    {"/nvrtc.h", "NVRTC"},
    {"/nvml.h", "NVML"},
    {"/npp.h", "NPP"},
    {"/cuComplex.h", "cuComplex.h"},
    {"/cuda_fp16.h", "half precision"},
    {"/cuda_bf16.h", "half precision"},
    {"/cuda_fp8.h", "8-bit floating point"},
    {"/mma.h", "tensor cores"},
    {"/cuda_pipeline", "asynchronous copies to shared memory"},
    {"/cooperative_groups/memcpy_async.h", "asynchronous copies to shared memory"},
    {"/cuda_gl_interop.h", "graphics interoperation"},
    {"/cuda_texture_types.h", "textures"},
};

// Patterns start a name.
constexpr Feature kNames[] = {
    {"cudaGraphics", "graphics interoperation"},
    {"cudaGraph", "CUDA graphs"},
    {"cudaStreamBeginCapture", "CUDA graphs"},
    {"cudaTexture", "textures"},
    {"cudaResourceDesc", "textures"},
    {"cudaBindTexture", "textures"},
    {"cudaReadMode", "textures"},
    {"cudaChannelFormat", "textures"},
    {"cudaCreateChannelDesc", "textures"},
    {"cudaArray", "CUDA arrays"},
    {"cudaSurface", "surfaces"},
    {"tex1D", "textures"},
    {"tex2D", "textures"},
    {"tex3D", "textures"},
    {"cudaIpc", "sharing memory between processes"},
    {"cudaMemPool", "memory pools"},
    {"cudaMemcpyPeer", "more than one GPU"},
    {"cudaDeviceEnablePeer", "more than one GPU"},
    {"cudaDeviceCanAccessPeer", "more than one GPU"},
    {"cudaLaunchCooperative", "a cooperative launch"},
    {"cudaLaunchConfig", "extended launches"},
    {"cudaLaunchKernel", "a launch through an untyped pointer"},
    {"cudaAccessPolicy", "L2 access policies"},
    {"cudaStreamAttr", "stream attributes"},
    {"cudaMemRange", "memory range attributes"},
    {"cudaMemcpy3DAsync", "asynchronous copies in three dimensions"},
    {"cuInit", "the driver API"},
    {"cuDevice", "the driver API"},
    {"cuCtx", "the driver API"},
    {"cuMem", "the driver API"},
    {"cuModule", "the driver API"},
    {"CUdevice", "the driver API"},
    {"CUresult", "the driver API"},
    {"__half", "half precision"},
    {"__cluster_dims__", "thread block clusters"},
    {"this_cluster", "thread block clusters"},
    {"invoke_one", "that part of cooperative groups"},
    {"block_tile_memory", "that part of cooperative groups"},
    {"reduce_update_async", "that part of cooperative groups"},
    {"__vadd", "SIMD intrinsics"},
    {"__vsub", "SIMD intrinsics"},
    {"__vabs", "SIMD intrinsics"},
    {"__vavg", "SIMD intrinsics"},
    {"__vcmp", "SIMD intrinsics"},
    {"__vmax", "SIMD intrinsics"},
    {"__vmin", "SIMD intrinsics"},
    {"__vsad", "SIMD intrinsics"},
    {"__cvta_", "address space conversions"},
    {"__isShared", "address space tests"},
    {"__isGlobal", "address space tests"},
};

std::optional<std::string> feature_of_header(std::string_view path) {
  const std::string slashed = "/" + std::string(path);
  for (const Feature& feature : kHeaders) {
    if (slashed.find(feature.pattern) != std::string::npos) return std::string(feature.name);
  }
  return std::nullopt;
}

// Reads the `file:line:` that starts a compiler's message.
Unsupported located(const std::string& message, const std::string& feature) {
  const size_t colon = message.find(':');
  return {message.substr(0, colon), std::atoi(message.c_str() + colon + 1), feature};
}

}  // namespace

std::optional<Unsupported> find_unsupported_header(const Tokens& tokens) {
  for (const Inclusion& inclusion : tokens.inclusions) {
    // Only what follows an include directory, as a student's own folder may be called cublas.
    const size_t directory = inclusion.header.rfind("/include/");
    if (directory == std::string_view::npos) continue;
    if (const auto feature = feature_of_header(inclusion.header.substr(directory))) {
      return Unsupported{unescape_file_name(inclusion.file), inclusion.line, *feature};
    }
  }
  return std::nullopt;
}

std::optional<Unsupported> find_inline_ptx(const Editor& editor) {
  for (size_t i = 0; i < editor.size(); ++i) {
    if (editor.token(i).in_system_header || !editor.is_any(i, {"asm", "__asm", "__asm__"}))
      continue;
    const size_t open = editor.is_word(i + 1) ? i + 2 : i + 1;
    if (editor.text(open) == "(" && editor.text(open + 1) != "\"\"") {
      return unsupported_at(editor.token(i), "inline PTX");
    }
  }
  return std::nullopt;
}

std::optional<Unsupported> find_unsupported_name(const Editor& editor) {
  for (size_t i = 0; i < editor.size(); ++i) {
    if (editor.token(i).in_system_header || !editor.is_word(i)) continue;
    const std::string name(editor.text(i));
    if (editor.is_any(i, {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any",
                          "__all"})) {
      return unsupported_at(
          editor.token(i), warpup::cat(name, ", which current GPUs lack too: use ", name, "_sync"));
    }
    for (const Feature& feature : kNames) {
      if (name.compare(0, feature.pattern.size(), feature.pattern) != 0) continue;
      return unsupported_at(editor.token(i), std::string(feature.name) + " (" + name + ")");
    }
  }
  return std::nullopt;
}

std::optional<Unsupported> find_unsupported_in_messages(std::string_view messages) {
  constexpr std::string_view kFatal = "fatal error: ";
  constexpr std::string_view kMarker = "warpup-unsupported: ";
  std::istringstream lines{std::string(messages)};
  std::optional<Unsupported> use;  // where the program asks for a template of ours
  std::string limit;
  for (std::string line; std::getline(lines, line);) {
    if (const size_t at = line.find(kFatal); at != std::string::npos) {
      const auto feature =
          feature_of_header(line.substr(line.find_first_not_of('\'', at + kFatal.size())));
      if (feature) return located(line, *feature);
    }
    if (const size_t at = line.find(kMarker); at != std::string::npos && limit.empty()) {
      limit = line.substr(at + kMarker.size(), line.find('"', at) - at - kMarker.size());
    }
    const bool requests = line.find("required from here") != std::string::npos ||
                          line.find("requested here") != std::string::npos;
    if (requests && !use) use = located(line, "");
  }
  if (limit.empty() || !use) return std::nullopt;
  use->feature = limit;
  return use;
}

}  // namespace warpup_emu
