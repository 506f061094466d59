// cuBLAS's handles and their settings, and its copies between the host and the GPU.

#include "emulator/runtime/api/copy.hpp"
#include "emulator/runtime/libraries/cublas/call.hpp"
#include "emulator/runtime/libraries/handles.hpp"
#include "emulator/runtime/streams/capture.hpp"

namespace warpup_emu::blas {
namespace {

constexpr int kMajorVersion = 13;

template <class Value>
cublasStatus_t set(const Call& call, cublasHandle_t handle, Value cublasContext::*setting,
                   Value value) {
  if (!call.has_failed()) handle->*setting = value;
  return call.status();
}

template <class Value>
cublasStatus_t get(const Call& call, cublasHandle_t handle, Value cublasContext::*setting,
                   Value* value) {
  if (!call.has_failed()) *value = handle->*setting;
  return call.status();
}

enum class Direction { to_device, to_host };

bool is_host_only(const void* pointer) {
  const Region* region = region_near(address_of(pointer));
  return pointer != nullptr && (region == nullptr || region->space == Space::host);
}

// A vector is copied as a matrix of one row.
cublasStatus_t transfer(Call&& call, Direction direction, int rows, int columns, int element_bytes,
                        const void* from, int from_stride, void* to, int to_stride,
                        std::optional<cudaStream_t> stream = std::nullopt) {
  call.check_size("size", std::min(rows, columns));
  if (element_bytes <= 0 || std::min(from_stride, to_stride) < std::max(rows, 1)) {
    const bool is_positive = std::min({element_bytes, from_stride, to_stride}) > 0;
    return call.fail(
        is_positive ? CUBLAS_STATUS_MAPPING_ERROR : CUBLAS_STATUS_INVALID_VALUE, "bad-argument",
        cat(" is given elements of ", element_bytes, " bytes, and distances of ", from_stride,
            " and ", to_stride, rows > 1 ? cat(" between columns of ", rows, " rows") : ""),
        "the size of an element is sizeof(element); the distance after each pointer is 1 for an "
        "ordinary vector, and for a matrix at least its number of rows, because cuBLAS stores it "
        "column by column");
  }
  if (call.has_failed() || rows == 0 || columns == 0) return call.status();
  const bool is_upload = direction == Direction::to_device;
  if (is_host_only(is_upload ? to : from)) {
    return call.fail(CUBLAS_STATUS_MAPPING_ERROR, "bad-memcpy",
                     is_upload ? " copies to the GPU, but its destination is on the host"
                               : " copies from the GPU, but its source is on the host",
                     "unlike cudaMemcpy, this call takes the source first and the destination "
                     "second");
  }
  const auto element = static_cast<size_t>(element_bytes);
  Copy copy{{to, to_stride * element},
            {from, from_stride * element},
            rows * element,
            static_cast<size_t>(columns),
            cudaMemcpyDefault,
            stream.value_or(nullptr),
            stream.has_value()};
  if (from_stride == rows && to_stride == rows)
    copy.to.pitch = copy.from.pitch = copy.width *= std::exchange(copy.height, 1);
  return start_copy(call.api(), copy) == cudaSuccess ? CUBLAS_STATUS_SUCCESS
                                                     : CUBLAS_STATUS_MAPPING_ERROR;
}

}  // namespace
}  // namespace warpup_emu::blas

using namespace warpup_emu;

cublasStatus_t cublasCreate(cublasHandle_t* handle) {
  const auto call = WARPUP_API_CALL;
  return capture_forbids_allocation(call) ? CUBLAS_STATUS_NOT_INITIALIZED
                                          : blas::create(call, handle);
}

// As NVIDIA's does, this waits for the GPU.
cublasStatus_t cublasDestroy(cublasHandle_t handle) {
  if (handle == nullptr) return CUBLAS_STATUS_NOT_INITIALIZED;
  const auto call = WARPUP_BLAS_CALL(handle);
  wait_for_device();
  the<Handles<cublasContext>>().remove(handle);
  return call.status();
}

cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream) {
  return blas::set(WARPUP_BLAS_CALL(handle), handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream) {
  return blas::get(WARPUP_BLAS_CALL(handle), handle, &cublasContext::stream, stream);
}

cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode) {
  return blas::set(WARPUP_BLAS_CALL(handle), handle, &cublasContext::pointer_mode, mode);
}

cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode) {
  return blas::get(WARPUP_BLAS_CALL(handle), handle, &cublasContext::pointer_mode, mode);
}

cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode) {
  return blas::set(WARPUP_BLAS_CALL(handle), handle, &cublasContext::math, mode);
}

cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode) {
  return blas::get(WARPUP_BLAS_CALL(handle), handle, &cublasContext::math, mode);
}

cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode) {
  return blas::set(WARPUP_BLAS_CALL(handle), handle, &cublasContext::atomics, mode);
}

cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode) {
  return blas::get(WARPUP_BLAS_CALL(handle), handle, &cublasContext::atomics, mode);
}

// The emulator's products need no workspace.
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void*, size_t) {
  return WARPUP_BLAS_CALL(handle).status();
}

// This call needs no handle, so a null one is allowed.
cublasStatus_t cublasGetVersion(cublasHandle_t, int* version) {
  *version = blas::kMajorVersion * 10000;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasGetProperty(libraryPropertyType property, int* value) {
  *value = property == MAJOR_VERSION ? blas::kMajorVersion : 0;
  return CUBLAS_STATUS_SUCCESS;
}

const char* cublasGetStatusName(cublasStatus_t status) {
#define WARPUP_CASE(name, number, text) \
  case name: return #name;
  switch (status) { WARPUP_CUBLAS_STATUSES(WARPUP_CASE) }
#undef WARPUP_CASE
  return "<unknown>";
}

const char* cublasGetStatusString(cublasStatus_t status) {
#define WARPUP_CASE(name, number, text) \
  case name: return text;
  switch (status) { WARPUP_CUBLAS_STATUSES(WARPUP_CASE) }
#undef WARPUP_CASE
  return "<unknown>";
}

#define WARPUP_TRANSFERS(Verb, direction)                                                         \
  cublasStatus_t cublas##Verb##Vector(int n, int element_bytes, const void* x, int incx, void* y, \
                                      int incy) {                                                 \
    return blas::transfer({__func__, WARPUP_CALLER}, direction, 1, n, element_bytes, x, incx, y,  \
                          incy);                                                                  \
  }                                                                                               \
  cublasStatus_t cublas##Verb##VectorAsync(int n, int element_bytes, const void* x, int incx,     \
                                           void* y, int incy, cudaStream_t stream) {              \
    return blas::transfer({__func__, WARPUP_CALLER}, direction, 1, n, element_bytes, x, incx, y,  \
                          incy, stream);                                                          \
  }                                                                                               \
  cublasStatus_t cublas##Verb##Matrix(int rows, int columns, int element_bytes, const void* a,    \
                                      int lda, void* b, int ldb) {                                \
    return blas::transfer({__func__, WARPUP_CALLER}, direction, rows, columns, element_bytes, a,  \
                          lda, b, ldb);                                                           \
  }                                                                                               \
  cublasStatus_t cublas##Verb##MatrixAsync(int rows, int columns, int element_bytes,              \
                                           const void* a, int lda, void* b, int ldb,              \
                                           cudaStream_t stream) {                                 \
    return blas::transfer({__func__, WARPUP_CALLER}, direction, rows, columns, element_bytes, a,  \
                          lda, b, ldb, stream);                                                   \
  }
WARPUP_TRANSFERS(Set, blas::Direction::to_device)
WARPUP_TRANSFERS(Get, blas::Direction::to_host)
#undef WARPUP_TRANSFERS
