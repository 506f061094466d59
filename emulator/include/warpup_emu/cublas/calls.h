// The calls of cuBLAS that the emulator has. Parameters have the names that NVIDIA's manual uses.
#pragma once

#include "../types.h"
#include "types.h"

struct __half;

// Handles
cublasStatus_t cublasCreate(cublasHandle_t* handle);
cublasStatus_t cublasDestroy(cublasHandle_t handle);
cublasStatus_t cublasSetStream(cublasHandle_t handle, cudaStream_t stream);
cublasStatus_t cublasGetStream(cublasHandle_t handle, cudaStream_t* stream);
cublasStatus_t cublasSetPointerMode(cublasHandle_t handle, cublasPointerMode_t mode);
cublasStatus_t cublasGetPointerMode(cublasHandle_t handle, cublasPointerMode_t* mode);
cublasStatus_t cublasSetMathMode(cublasHandle_t handle, cublasMath_t mode);
cublasStatus_t cublasGetMathMode(cublasHandle_t handle, cublasMath_t* mode);
cublasStatus_t cublasSetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t mode);
cublasStatus_t cublasGetAtomicsMode(cublasHandle_t handle, cublasAtomicsMode_t* mode);
cublasStatus_t cublasSetWorkspace(cublasHandle_t handle, void* workspace, size_t bytes);
cublasStatus_t cublasGetVersion(cublasHandle_t handle, int* version);
cublasStatus_t cublasGetProperty(libraryPropertyType property, int* value);
const char* cublasGetStatusName(cublasStatus_t status);
const char* cublasGetStatusString(cublasStatus_t status);

// Copies
cublasStatus_t cublasSetVector(int n, int element_bytes, const void* x, int incx, void* y,
                               int incy);
cublasStatus_t cublasGetVector(int n, int element_bytes, const void* x, int incx, void* y,
                               int incy);
cublasStatus_t cublasSetVectorAsync(int n, int element_bytes, const void* x, int incx, void* y,
                                    int incy, cudaStream_t stream);
cublasStatus_t cublasGetVectorAsync(int n, int element_bytes, const void* x, int incx, void* y,
                                    int incy, cudaStream_t stream);
cublasStatus_t cublasSetMatrix(int rows, int columns, int element_bytes, const void* a, int lda,
                               void* b, int ldb);
cublasStatus_t cublasGetMatrix(int rows, int columns, int element_bytes, const void* a, int lda,
                               void* b, int ldb);
cublasStatus_t cublasSetMatrixAsync(int rows, int columns, int element_bytes, const void* a,
                                    int lda, void* b, int ldb, cudaStream_t stream);
cublasStatus_t cublasGetMatrixAsync(int rows, int columns, int element_bytes, const void* a,
                                    int lda, void* b, int ldb, cudaStream_t stream);

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
// In a call's name, S stands for float, D for double and H for half.
#define WARPUP_VECTOR_CALLS(S, s, T)                                                               \
  cublasStatus_t cublas##S##axpy(cublasHandle_t, int n, const T* alpha, const T* x, int incx,      \
                                 T* y, int incy);                                                  \
  cublasStatus_t cublas##S##scal(cublasHandle_t, int n, const T* alpha, T* x, int incx);           \
  cublasStatus_t cublas##S##copy(cublasHandle_t, int n, const T* x, int incx, T* y, int incy);     \
  cublasStatus_t cublas##S##swap(cublasHandle_t, int n, T* x, int incx, T* y, int incy);           \
  cublasStatus_t cublas##S##rot(cublasHandle_t, int n, T* x, int incx, T* y, int incy, const T* c, \
                                const T* sine);                                                    \
  cublasStatus_t cublas##S##dot(cublasHandle_t, int n, const T* x, int incx, const T* y, int incy, \
                                T* result);                                                        \
  cublasStatus_t cublas##S##nrm2(cublasHandle_t, int n, const T* x, int incx, T* result);          \
  cublasStatus_t cublas##S##asum(cublasHandle_t, int n, const T* x, int incx, T* result);          \
  cublasStatus_t cublasI##s##amax(cublasHandle_t, int n, const T* x, int incx, int* result);       \
  cublasStatus_t cublasI##s##amin(cublasHandle_t, int n, const T* x, int incx, int* result);

#define WARPUP_MATRIX_CALLS(S, T)                                                                \
  cublasStatus_t cublas##S##gemv(cublasHandle_t, cublasOperation_t trans, int m, int n,          \
                                 const T* alpha, const T* a, int lda, const T* x, int incx,      \
                                 const T* beta, T* y, int incy);                                 \
  cublasStatus_t cublas##S##symv(cublasHandle_t, cublasFillMode_t uplo, int n, const T* alpha,   \
                                 const T* a, int lda, const T* x, int incx, const T* beta, T* y, \
                                 int incy);                                                      \
  cublasStatus_t cublas##S##ger(cublasHandle_t, int m, int n, const T* alpha, const T* x,        \
                                int incx, const T* y, int incy, T* a, int lda);                  \
  cublasStatus_t cublas##S##trsv(cublasHandle_t, cublasFillMode_t uplo, cublasOperation_t trans, \
                                 cublasDiagType_t diag, int n, const T* a, int lda, T* x,        \
                                 int incx);                                                      \
  cublasStatus_t cublas##S##trsm(cublasHandle_t, cublasSideMode_t side, cublasFillMode_t uplo,   \
                                 cublasOperation_t trans, cublasDiagType_t diag, int m, int n,   \
                                 const T* alpha, const T* a, int lda, T* b, int ldb);            \
  cublasStatus_t cublas##S##geam(                                                                \
      cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m, int n,          \
      const T* alpha, const T* a, int lda, const T* beta, const T* b, int ldb, T* c, int ldc);

#define WARPUP_PRODUCT_CALLS(S, T)                                                             \
  cublasStatus_t cublas##S##gemm(                                                              \
      cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, \
      const T* alpha, const T* a, int lda, const T* b, int ldb, const T* beta, T* c, int ldc); \
  cublasStatus_t cublas##S##gemmBatched(                                                       \
      cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, \
      const T* alpha, const T* const a[], int lda, const T* const b[], int ldb, const T* beta, \
      T* const c[], int ldc, int batches);                                                     \
  cublasStatus_t cublas##S##gemmStridedBatched(                                                \
      cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k, \
      const T* alpha, const T* a, int lda, long long stride_a, const T* b, int ldb,            \
      long long stride_b, const T* beta, T* c, int ldc, long long stride_c, int batches);

// Before CUDA 11 the type of the arithmetic was a cudaDataType, and that still works.
#define WARPUP_MIXED_PRODUCT_CALLS(Compute)                                                       \
  cublasStatus_t cublasGemmEx(cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, \
                              int m, int n, int k, const void* alpha, const void* a,              \
                              cudaDataType a_type, int lda, const void* b, cudaDataType b_type,   \
                              int ldb, const void* beta, void* c, cudaDataType c_type, int ldc,   \
                              Compute compute, cublasGemmAlgo_t);                                 \
  cublasStatus_t cublasGemmBatchedEx(                                                             \
      cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,    \
      const void* alpha, const void* const a[], cudaDataType a_type, int lda,                     \
      const void* const b[], cudaDataType b_type, int ldb, const void* beta, void* const c[],     \
      cudaDataType c_type, int ldc, int batches, Compute compute, cublasGemmAlgo_t);              \
  cublasStatus_t cublasGemmStridedBatchedEx(                                                      \
      cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb, int m, int n, int k,    \
      const void* alpha, const void* a, cudaDataType a_type, int lda, long long stride_a,         \
      const void* b, cudaDataType b_type, int ldb, long long stride_b, const void* beta, void* c, \
      cudaDataType c_type, int ldc, long long stride_c, int batches, Compute compute,             \
      cublasGemmAlgo_t);
// NOLINTEND(bugprone-macro-parentheses)

WARPUP_VECTOR_CALLS(S, s, float)
WARPUP_VECTOR_CALLS(D, d, double)
WARPUP_MATRIX_CALLS(S, float)
WARPUP_MATRIX_CALLS(D, double)
WARPUP_PRODUCT_CALLS(S, float)
WARPUP_PRODUCT_CALLS(D, double)
WARPUP_PRODUCT_CALLS(H, __half)
WARPUP_MIXED_PRODUCT_CALLS(cublasComputeType_t)
WARPUP_MIXED_PRODUCT_CALLS(cudaDataType)
#undef WARPUP_VECTOR_CALLS
#undef WARPUP_MATRIX_CALLS
#undef WARPUP_PRODUCT_CALLS
#undef WARPUP_MIXED_PRODUCT_CALLS

cublasStatus_t cublasSgemmEx(cublasHandle_t, cublasOperation_t transa, cublasOperation_t transb,
                             int m, int n, int k, const float* alpha, const void* a,
                             cudaDataType a_type, int lda, const void* b, cudaDataType b_type,
                             int ldb, const float* beta, void* c, cudaDataType c_type, int ldc);
