#include "libraries.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>
#include <sstream>

#include "lexer.hpp"

namespace warpup_emu {
namespace {

// The first that fits is taken.
constexpr Library kLibraries[] = {
    {"Thrust", "thrust/*", "thrust thrust::* THRUST_*", "#include <warpup_emu/thrust/all.h>"},
    {"CUB", "cub/*", "cub cub::* CUB_* CubDebug*", "#include <warpup_emu/cub/all.h>"},
    {"libcu++", "cuda/* nv/target", "cuda cuda::* nv::* NV_IF_* NV_IS_* NV_PROVIDES_*",
     "#include <warpup_emu/libcudacxx/all.h>"},
    {"CUTLASS", "cutlass/* cute/*", "cutlass cutlass::* cute cute::* CUTLASS_* CUTE_*"},
    {"cuBLASLt", "cublasLt.h", "cublasLt* CUBLASLT_*", "#include <cublas_v2.h>"},
    {"cuBLAS", "cublas*.h nvblas.h", "cublas* CUBLAS_* cudaDataType* CUDA_[RC]_*",
     "#include <cuComplex.h>"},
    {"cuRAND", "curand*.h", "curand* CURAND_* skipahead* mtgp32*"},
    {"cuFFT", "cufft*.h", "cufft* CUFFT_* fftw* FFTW_* cudaLibXt*", "#include <cuComplex.h>"},
    {"cuSPARSE", "cusparse*.h cusolverSp*.h", "cusparse* CUSPARSE_*", "#include <cuComplex.h>"},
    {"cuSOLVER", "cusolver*.h", "cusolver* CUSOLVER_*", "#include <cublas_v2.h>"},
    {"cuDNN", "cudnn*.h", "cudnn* CUDNN_*"},
    {"cuTENSOR", "cutensor.h", "cutensor* CUTENSOR_*"},
    {"cuFile", "cufile.h", "cuFile* CUfile* CU_FILE_*"},
    {"CUPTI", "cupti*.h nvperf_*.h", "cupti* CUpti* CUPTI* NVPW_* NVPA_*"},
    {"NCCL", "nccl.h", "nccl* NCCL_*"},
    {"NPP", "npp*.h", "npp* Npp* NPP_* NPPI_*"},
    {"NVML", "nvml.h", "nvml* NVML_*"},
    {"NVRTC", "nvrtc.h", "nvrtc* NVRTC_*", "#include <cuda.h>"},
    {"nvJPEG", "nvjpeg.h", "nvjpeg* NVJPEG_*"},
    {"nvGRAPH", "nvgraph.h", "nvgraph* NVGRAPH_*"},
    {"NVIDIA's compiler libraries", "nvJitLink.h nvvm.h nvPTXCompiler.h",
     "nvJitLink* NVJITLINK_* nvvm* NVVM_* nvPTXCompile* NVPTXCOMPILE_*"},
    {"NVTX", "nvtx3/* nvToolsExt*.h", "nvtx* NVTX*", "#include <nvtx3/nvToolsExtCudaRt.h>"},
    {"<nvfunctional>", "nvfunctional", "nvstd nvstd::*", "namespace nvstd {}"},
    {"the floating-point types of 8 bits or fewer", "cuda_fp[468].h*",
     "__nv_fp[468]* __nv_cvt_* __nv_saturation_t __NV_E[2-8]M* __NV_SATFINITE __NV_NOSAT",
     "#include <cuda_bf16.h>\n#include <cuda_fp16.h>"},
    {"the older API for pipelines and barriers", "cuda_pipeline*.h cuda_awbarrier*.h",
     "nvcuda::experimental* experimental pipeline __mbarrier_token_pending_count awbarrier*",
     "#include <cuda_pipeline.h>\nnamespace nvcuda {}"},
    {"graphics interoperation", "cuda_*_interop.h cudaGL*.h cudaEGL*.h cudaVDPAU*.h",
     "cudaGraphics* cuGraphics* cudaGL* cuGL* cudaEGL* cudaEgl* cuEGL* CUegl* CU_EGL_* *VDPAU*"},
    {"the occupancy calculator", "cuda_occupancy.h", "cudaOcc* CUDA_OCC_*"},
    {"the driver API", "cudaTypedefs.h cudaProfiler.h", "PFN_cu* cuProfiler*"},
};

constexpr const char* kMissingNames =
#include "missing_names.inc"
    ;
constexpr const char* kLibraryHeaders =
#include "library_headers.inc"
    ;

using WordSet = std::set<std::string, std::less<>>;

WordSet words_of(std::string_view text) {
  std::istringstream words{std::string(text)};
  return {std::istream_iterator<std::string>(words), {}};
}

const WordSet& library_headers() {
  static const WordSet headers = words_of(kLibraryHeaders);
  return headers;
}

bool is_included(const Library& library, const std::vector<std::string>& files) {
  std::string paths;
  for (const std::string& header : words_of(library.headers)) paths += " */" + header;
  return std::any_of(files.begin(), files.end(),
                     [&](const std::string& file) { return matches_any(file, paths); });
}

}  // namespace

bool matches_any(const std::string& word, std::string_view wildcards) {
  for (size_t start = 0, end = 0; start < wildcards.size(); start = end + 1) {
    end = std::min(wildcards.find(' ', start), wildcards.size());
    const std::string wildcard(wildcards.substr(start, end - start));
    if (!wildcard.empty() && fnmatch(wildcard.c_str(), word.c_str(), 0) == 0) return true;
  }
  return false;
}

const Library* library_of_header(const std::string& header) {
  for (const Library& library : kLibraries) {
    if (matches_any(header, library.headers)) return &library;
  }
  return nullptr;
}

const Library* library_of_name(const std::string& name, std::string_view source) {
  for (const Library& library : kLibraries) {
    if (matches_any(name, library.names) && is_included(library, included_files(source)))
      return &library;
  }
  return nullptr;
}

bool is_toolkit_header(const std::string& header) {
  // CUTLASS is not part of the toolkit, so there is no list of its headers.
  return library_headers().count(header) != 0 || matches_any(header, "cutlass/* cute/*") ||
         (header.find_first_of("./") != std::string::npos && is_missing_name(header));
}

bool is_missing_name(std::string_view name) {
  static const WordSet names = words_of(kMissingNames);
  return names.count(name) != 0;
}

bool is_slip_for(std::string_view typed, std::string_view known) {
  // Short words are too often a letter away from one another.
  constexpr size_t kShortestForSwap = 4, kShortestForLetter = 7, kShortestForCase = 9;
  if (typed.size() < known.size()) std::swap(typed, known);
  const auto [at, other] = std::mismatch(typed.begin(), typed.end(), known.begin(), known.end());
  if (other == known.end()) return false;  // as with curand_uniform4 and curand_uniform
  const std::string_view rest = typed.substr(at - typed.begin());
  const std::string_view other_rest = known.substr(other - known.begin());
  if (typed.size() != known.size()) {
    // A digit or a new first letter often makes another real name, as with _GELU and _DGELU.
    const bool is_variant = std::isdigit(static_cast<unsigned char>(*at)) != 0 ||
                            (at != typed.begin() && at[-1] == '_');
    return typed.size() >= kShortestForLetter && !is_variant && rest.substr(1) == other_rest;
  }
  const auto is_same_letter = [](unsigned char left, unsigned char right) {
    return std::tolower(left) == std::tolower(right);
  };
  if (std::equal(rest.begin(), rest.end(), other_rest.begin(), is_same_letter))
    return typed.size() >= kShortestForCase;
  return typed.size() >= kShortestForSwap && rest.size() >= 2 && rest[0] == other_rest[1] &&
         rest[1] == other_rest[0] && rest.substr(2) == other_rest.substr(2);
}

bool is_misspelled_header(const std::string& header) {
  return std::any_of(library_headers().begin(), library_headers().end(),
                     [&](const std::string& known) {
                       return is_slip_for(header, known) || header + ".h" == known ||
                              header + ".cuh" == known || header == known + ".h";
                     });
}

// A line such as `# 1 "file" 1 3` marks the start of a file.
std::vector<std::string> included_files(std::string_view source) {
  constexpr std::string_view kMarker = "\n# 1 \"";
  std::vector<std::string> files;
  for (size_t at = source.find(kMarker); at != source.npos; at = source.find(kMarker, at)) {
    at += kMarker.size();
    const std::string_view line = source.substr(at, source.find('\n', at) - at);
    const size_t close = line.rfind('"');
    if (close != line.npos && line.substr(close, 3) == "\" 1")
      files.push_back(unescape_file_name(line.substr(0, close)));
  }
  return files;
}

}  // namespace warpup_emu
