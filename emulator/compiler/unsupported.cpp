#include "unsupported.hpp"

#include <cstdlib>
#include <iterator>
#include <set>
#include <sstream>
#include <utility>

#include "support/text.hpp"

namespace warpup_emu {
namespace {

struct Feature {
  std::string_view pattern;
  std::string_view name;
};

// Patterns start the header's name.
constexpr Feature kHeaders[] = {
    {"cub/", "CUB"},
    {"thrust/", "Thrust"},
    {"cuda/std/", "libcu++"},
    {"cccl/", "CUB, Thrust or libcu++"},
    {"nv/target", "libcu++"},
    {"nvfunctional", "nvstd::function"},
    {"cublas", "cuBLAS"},
    {"curand", "cuRAND"},
    {"cufft", "cuFFT"},
    {"cusparse", "cuSPARSE"},
    {"cusolver", "cuSOLVER"},
    {"cudnn", "cuDNN"},
    {"cutlass/", "CUTLASS"},
    {"nccl.h", "NCCL"},
    {"nvrtc.h", "NVRTC"},
    {"nvml.h", "NVML"},
    {"npp", "NPP"},
    {"cupti", "CUPTI"},
    {"nvperf_", "CUPTI"},
    {"nvjpeg.h", "nvJPEG"},
    {"nvJitLink.h", "nvJitLink"},
    {"nvblas.h", "NVBLAS"},
    {"cufile.h", "cuFile"},
    {"cuComplex.h", "cuComplex.h"},
    {"cuda_fp8.h", "8-bit floating point"},
    {"mma.h", "tensor cores"},
    {"cuda_pipeline", "asynchronous copies to shared memory"},
    {"cooperative_groups/memcpy_async.h", "asynchronous copies to shared memory"},
    {"cuda_gl_interop.h", "graphics interoperation"},
    {"cuda_texture_types.h", "textures"},
};

constexpr const char* kMissingNames =
#include "missing_names.inc"
    ;

// Patterns start one of those names. They only choose the words for it.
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
    {"tex", "textures"},
    {"surf", "surfaces"},
    {"cudaIpc", "sharing memory between processes"},
    {"cudaMemPool", "memory pools"},
    {"cudaMemcpyPeer", "more than one GPU"},
    {"cudaDeviceEnablePeer", "more than one GPU"},
    {"cudaLaunchCooperative", "a cooperative launch"},
    {"cudaLaunchConfig", "extended launches"},
    {"cudaLaunchKernelEx", "extended launches"},
    {"cudaAccessPolicy", "L2 access policies"},
    {"cudaStreamAttr", "stream attributes"},
    {"cudaMemRange", "memory range attributes"},
    {"cuda/", "libcu++"},
    {"cuda", ""},
    {"cu", "the driver API"},
    {"CUDART_", ""},
    {"CU", "the driver API"},
    {"__cluster", "thread block clusters"},
    {"this_cluster", "thread block clusters"},
    {"invoke_one", "that part of cooperative groups"},
    {"block_tile_memory", "that part of cooperative groups"},
    {"reduce_update_async", "that part of cooperative groups"},
    {"__v", "SIMD intrinsics"},
    {"__cvta_", "address space conversions"},
    {"__isShared", "address space tests"},
    {"__isGlobal", "address space tests"},
};

bool is_missing(std::string_view name) {
  static const std::set<std::string, std::less<>> names = [] {
    std::istringstream words(kMissingNames);
    return std::set<std::string, std::less<>>{std::istream_iterator<std::string>(words), {}};
  }();
  return names.count(name) != 0;
}

// `path` is what stands between the angle brackets.
std::optional<std::string> feature_of_header(std::string_view path) {
  for (const Feature& feature : kHeaders) {
    if (warpup::starts_with(path, feature.pattern)) return std::string(feature.name);
  }
  return std::nullopt;
}

std::string feature_of_name(const std::string& name) {
  for (const char* old :
       {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all"}) {
    if (name == old) return warpup::cat(name, ", which current GPUs lack too: use ", name, "_sync");
  }
  for (const Feature& feature : kNames) {
    if (!warpup::starts_with(name, feature.pattern)) continue;
    return feature.name.empty() ? name : warpup::cat(feature.name, " (", name, ")");
  }
  return name;
}

// Reads the `file:line:` that starts a compiler's message.
Unsupported located(const std::string& message, const std::string& feature) {
  size_t colon = message.find(':');
  while (colon != std::string::npos && std::atoi(message.c_str() + colon + 1) == 0)
    colon = message.find(':', colon + 1);
  return {message.substr(0, colon), std::atoi(message.c_str() + colon + 1), feature};
}

// g++ writes `name: No such file or directory`, and clang `'name' file not found`.
std::optional<Unsupported> find_missing_header(const std::string& error) {
  constexpr std::string_view kFatal = "fatal error: ";
  const size_t at = error.find(kFatal);
  if (at == std::string::npos) return std::nullopt;
  const size_t start = error.find_first_not_of('\'', at + kFatal.size());
  const std::string header = error.substr(start, error.find_first_of("':", start) - start);
  if (const auto feature = feature_of_header(header)) return located(error, *feature);
  return is_missing(header) ? std::optional(located(error, feature_of_name(header))) : std::nullopt;
}

// A plain word such as `norm` may as well be a variable that the program forgot to declare.
bool is_used_as_cudas(const Editor& editor, size_t i, std::string_view messages) {
  const std::string_view name = editor.text(i);
  for (const char* prefix : {"__", "cu", "CU", "nvtx", "NVTX"}) {
    if (warpup::starts_with(name, prefix)) return true;
  }
  const bool is_called_or_type =
      editor.is_any(i + 1, {"(", "<"}) || editor.is_word(i + 1) || editor.text(i - 1) == "::";
  return is_called_or_type && messages.find(warpup::cat("'", name, "'")) != std::string_view::npos;
}

// Later errors may only follow from the first, so that one decides whose fault it is.
std::optional<Unsupported> find_missing_name(const std::string& first_error,
                                             std::string_view messages, std::string_view source) {
  const Unsupported place = located(first_error, "");
  const Tokens tokens = tokenize(source);
  const Editor editor(tokens);
  for (size_t i = 0; i < editor.size(); ++i) {
    const Token& token = editor.token(i);
    // After an attribute that it does not know, a compiler stumbles only over what follows.
    const bool is_near = token.line == place.line ||
                         (token.line == place.line - 1 && warpup::starts_with(token.text, "__"));
    if (is_near && editor.is_word(i) && is_missing(token.text) &&
        unescape_file_name(token.file) == place.file && is_used_as_cudas(editor, i, messages))
      return unsupported_at(token, feature_of_name(std::string(token.text)));
  }
  return std::nullopt;
}

}  // namespace

std::optional<Unsupported> find_unsupported_header(const Tokens& tokens) {
  for (const Inclusion& inclusion : tokens.inclusions) {
    // Only what follows an include directory, as a student's own folder may be called cublas.
    constexpr std::string_view kDirectory = "/include/";
    const size_t directory = inclusion.header.rfind(kDirectory);
    if (directory == std::string_view::npos) continue;
    if (const auto feature =
            feature_of_header(inclusion.header.substr(directory + kDirectory.size()))) {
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

std::optional<Unsupported> find_unsupported_in_messages(std::string_view messages,
                                                        std::string_view source) {
  constexpr std::string_view kMarker = "warpup-unsupported: ";
  std::istringstream lines{std::string(messages)};
  std::optional<Unsupported> use;  // where the program asks for a template of ours
  std::string limit;
  bool has_error = false;
  for (std::string line; std::getline(lines, line);) {
    if (line.find(" error: ") != std::string::npos && !std::exchange(has_error, true)) {
      if (auto header = find_missing_header(line)) return header;
      if (auto name = find_missing_name(line, messages, source)) return name;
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
