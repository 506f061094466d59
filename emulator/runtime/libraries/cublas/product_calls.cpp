// cublasSgemm and all its variants. Each describes its work to product.hpp.

#include "emulator/runtime/libraries/cublas/product.hpp"

namespace warpup_emu::blas {
namespace {

// One of A, B and C, as the program gave it.
struct Given {
  const void* pointer;
  cudaDataType type;
  int leading;
  long long batch_stride = 0;
};

struct Batches {
  enum class Kind { single, strided, listed } kind = Kind::single;
  int count = 1;
};

Batches strided(int count) { return {Batches::Kind::strided, count}; }
Batches listed(int count) { return {Batches::Kind::listed, count}; }

Matrix of_batch(Matrix matrix, const Given& given, const Batches& batches, int batch) {
  if (batches.kind == Batches::Kind::single) return matrix;
  matrix.move_to_batch(batch, given.batch_stride);
  if (batches.kind == Batches::Kind::listed)
    matrix.pointer = static_cast<const void* const*>(given.pointer)[batch];
  return matrix;
}

cublasStatus_t gemm(Call&& call, cublasOperation_t transa, cublasOperation_t transb, int m, int n,
                    int k, const void* alphas, Given a, Given b, const void* betas, Given c,
                    cudaDataType scalar_type, Batches batches = {}) {
  call.check_size("m", m);
  call.check_size("n", n);
  call.check_size("k", k);
  call.check_size("number of batches", batches.count);
  const Matrix first_a = call.matrix("A", a.pointer, a.type, m, k, a.leading, transa);
  const Matrix first_b = call.matrix("B", b.pointer, b.type, k, n, b.leading, transb);
  const Matrix first_c = call.matrix("C", c.pointer, c.type, m, n, c.leading);
  check_types(call, a.type, b.type, c.type, scalar_type);
  if (m == 0 || n == 0 || batches.count == 0) return call.status();
  const Scalar alpha = call.scalar("alpha", alphas, scalar_type);
  const Scalar beta = call.scalar("beta", betas, scalar_type);
  return call.queue([=](RunningCall& work) {
    const auto reads_list = [&](const char* name, const Given& given) {
      return work.reads(Operand::vector(name, given.pointer, sizeof(void*), batches.count));
    };
    if (batches.kind == Batches::Kind::listed &&
        !(reads_list("array of pointers to A", a) && reads_list("array of pointers to B", b) &&
          reads_list("array of pointers to C", c)))
      return;
    std::vector<Product> products;
    for (int batch = 0; batch < batches.count; ++batch) {
      const Matrix output = of_batch(first_c, c, batches, batch);
      products.push_back({of_batch(first_a, a, batches, batch),
                          of_batch(first_b, b, batches, batch), output, output});
    }
    run_products(work, products, alpha, beta);
  });
}

cudaDataType scalar_type(cudaDataType compute) { return compute; }

// check_types() refuses a complex type, which here stands for any arithmetic that is unknown.
cudaDataType scalar_type(cublasComputeType_t compute) {
  return scalar_type_of(compute).value_or(CUDA_C_32F);
}

}  // namespace
}  // namespace warpup_emu::blas

using namespace warpup_emu;

// NOLINTBEGIN(bugprone-macro-parentheses): T is a type.
#define WARPUP_PRODUCT_CALLS(S, T, type)                                                        \
  cublasStatus_t cublas##S##gemm(cublasHandle_t handle, cublasOperation_t transa,               \
                                 cublasOperation_t transb, int m, int n, int k, const T* alpha, \
                                 const T* a, int lda, const T* b, int ldb, const T* beta, T* c, \
                                 int ldc) {                                                     \
    return blas::gemm(WARPUP_BLAS_CALL(handle), transa, transb, m, n, k, alpha, {a, type, lda}, \
                      {b, type, ldb}, beta, {c, type, ldc}, type);                              \
  }                                                                                             \
  cublasStatus_t cublas##S##gemmBatched(                                                        \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,  \
      int k, const T* alpha, const T* const a[], int lda, const T* const b[], int ldb,          \
      const T* beta, T* const c[], int ldc, int batches) {                                      \
    return blas::gemm(WARPUP_BLAS_CALL(handle), transa, transb, m, n, k, alpha, {a, type, lda}, \
                      {b, type, ldb}, beta, {c, type, ldc}, type, blas::listed(batches));       \
  }                                                                                             \
  cublasStatus_t cublas##S##gemmStridedBatched(                                                 \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,  \
      int k, const T* alpha, const T* a, int lda, long long stride_a, const T* b, int ldb,      \
      long long stride_b, const T* beta, T* c, int ldc, long long stride_c, int batches) {      \
    return blas::gemm(WARPUP_BLAS_CALL(handle), transa, transb, m, n, k, alpha,                 \
                      {a, type, lda, stride_a}, {b, type, ldb, stride_b}, beta,                 \
                      {c, type, ldc, stride_c}, type, blas::strided(batches));                  \
  }

#define WARPUP_MIXED_PRODUCT_CALLS(Compute)                                                       \
  cublasStatus_t cublasGemmEx(cublasHandle_t handle, cublasOperation_t transa,                    \
                              cublasOperation_t transb, int m, int n, int k, const void* alpha,   \
                              const void* a, cudaDataType a_type, int lda, const void* b,         \
                              cudaDataType b_type, int ldb, const void* beta, void* c,            \
                              cudaDataType c_type, int ldc, Compute compute, cublasGemmAlgo_t) {  \
    return blas::gemm(WARPUP_BLAS_CALL(handle), transa, transb, m, n, k, alpha, {a, a_type, lda}, \
                      {b, b_type, ldb}, beta, {c, c_type, ldc}, blas::scalar_type(compute));      \
  }                                                                                               \
  cublasStatus_t cublasGemmBatchedEx(                                                             \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,    \
      int k, const void* alpha, const void* const a[], cudaDataType a_type, int lda,              \
      const void* const b[], cudaDataType b_type, int ldb, const void* beta, void* const c[],     \
      cudaDataType c_type, int ldc, int batches, Compute compute, cublasGemmAlgo_t) {             \
    return blas::gemm(WARPUP_BLAS_CALL(handle), transa, transb, m, n, k, alpha, {a, a_type, lda}, \
                      {b, b_type, ldb}, beta, {c, c_type, ldc}, blas::scalar_type(compute),       \
                      blas::listed(batches));                                                     \
  }                                                                                               \
  cublasStatus_t cublasGemmStridedBatchedEx(                                                      \
      cublasHandle_t handle, cublasOperation_t transa, cublasOperation_t transb, int m, int n,    \
      int k, const void* alpha, const void* a, cudaDataType a_type, int lda, long long stride_a,  \
      const void* b, cudaDataType b_type, int ldb, long long stride_b, const void* beta, void* c, \
      cudaDataType c_type, int ldc, long long stride_c, int batches, Compute compute,             \
      cublasGemmAlgo_t) {                                                                         \
    return blas::gemm(WARPUP_BLAS_CALL(handle), transa, transb, m, n, k, alpha,                   \
                      {a, a_type, lda, stride_a}, {b, b_type, ldb, stride_b}, beta,               \
                      {c, c_type, ldc, stride_c}, blas::scalar_type(compute),                     \
                      blas::strided(batches));                                                    \
  }
// NOLINTEND(bugprone-macro-parentheses)

WARPUP_PRODUCT_CALLS(S, float, CUDA_R_32F)
WARPUP_PRODUCT_CALLS(D, double, CUDA_R_64F)
WARPUP_PRODUCT_CALLS(H, __half, CUDA_R_16F)
WARPUP_MIXED_PRODUCT_CALLS(cublasComputeType_t)
WARPUP_MIXED_PRODUCT_CALLS(cudaDataType)
#undef WARPUP_PRODUCT_CALLS
#undef WARPUP_MIXED_PRODUCT_CALLS

cublasStatus_t cublasSgemmEx(cublasHandle_t handle, cublasOperation_t transa,
                             cublasOperation_t transb, int m, int n, int k, const float* alpha,
                             const void* a, cudaDataType a_type, int lda, const void* b,
                             cudaDataType b_type, int ldb, const float* beta, void* c,
                             cudaDataType c_type, int ldc) {
  return blas::gemm(WARPUP_BLAS_CALL(handle), transa, transb, m, n, k, alpha, {a, a_type, lda},
                    {b, b_type, ldb}, beta, {c, c_type, ldc}, CUDA_R_32F);
}
