// cuBLASXt. Its products take the host's memory as well as the GPU's, and the host waits for them.

#include "emulator/runtime/libraries/cublas/product.hpp"
#include "warpup_emu/cublas/xt.h"

struct cublasXtContext {
  bool has_device = false;
};

namespace warpup_emu::blas {
namespace {

template <class T>
cublasStatus_t gemm_anywhere(Call&& call, cublasXtHandle_t handle, cublasOperation_t transa,
                             cublasOperation_t transb, int64_t m, int64_t n, int64_t k,
                             const T* alpha, const T* a, int64_t lda, const T* b, int64_t ldb,
                             const T* beta, T* c, int64_t ldc) {
  if (!call.is_live("handle", handle)) return call.status();
  if (!handle->has_device) {
    return call.fail(CUBLAS_STATUS_NOT_INITIALIZED, "bad-argument", "'s handle has no GPU to use",
                     "call cublasXtDeviceSelect after cublasXtCreate");
  }
  call.check_size("size", std::min({m, n, k}));
  Product product{call.matrix("A", a, type_of<T>, m, k, lda, transa),
                  call.matrix("B", b, type_of<T>, k, n, ldb, transb),
                  call.matrix("C", c, type_of<T>, m, n, ldc),
                  {}};
  product.a.may_be_on_host = product.b.may_be_on_host = product.c.may_be_on_host = true;
  product.output = product.c;
  if (m == 0 || n == 0) return call.status();
  call.queue([product, given_alpha = call.scalar("alpha", alpha),
              given_beta = call.scalar("beta", beta)](RunningCall& work) {
    run_products(work, {product}, given_alpha, given_beta);
  });
  return call.wait();
}

}  // namespace
}  // namespace warpup_emu::blas

using namespace warpup_emu;

cublasStatus_t cublasXtCreate(cublasXtHandle_t* handle) {
  return blas::create(WARPUP_API_CALL, handle);
}

cublasStatus_t cublasXtDestroy(cublasXtHandle_t handle) {
  return blas::destroy({__func__, WARPUP_CALLER}, "handle", handle);
}

cublasStatus_t cublasXtDeviceSelect(cublasXtHandle_t handle, int count, int devices[]) {
  blas::Call call(__func__, WARPUP_CALLER);
  if (!call.is_live("handle", handle)) return call.status();
  if (count <= 0) return call.reject(" is given no GPU", "pass 1, and an array that holds 0");
  if (count > 1 || devices[0] != 0)
    report_and_exit(unsupported_fault(call.api().site(), "more than one GPU"));
  handle->has_device = true;
  return CUBLAS_STATUS_SUCCESS;
}

// The size of the pieces changes only speed.
cublasStatus_t cublasXtSetBlockDim(cublasXtHandle_t handle, int) {
  blas::Call call(__func__, WARPUP_CALLER);
  call.is_live("handle", handle);
  return call.status();
}

cublasStatus_t cublasXtSgemm(cublasXtHandle_t handle, cublasOperation_t transa,
                             cublasOperation_t transb, size_t m, size_t n, size_t k,
                             const float* alpha, const float* a, size_t lda, const float* b,
                             size_t ldb, const float* beta, float* c, size_t ldc) {
  return blas::gemm_anywhere({__func__, WARPUP_CALLER}, handle, transa, transb, m, n, k, alpha, a,
                             lda, b, ldb, beta, c, ldc);
}

cublasStatus_t cublasXtDgemm(cublasXtHandle_t handle, cublasOperation_t transa,
                             cublasOperation_t transb, size_t m, size_t n, size_t k,
                             const double* alpha, const double* a, size_t lda, const double* b,
                             size_t ldb, const double* beta, double* c, size_t ldc) {
  return blas::gemm_anywhere({__func__, WARPUP_CALLER}, handle, transa, transb, m, n, k, alpha, a,
                             lda, b, ldb, beta, c, ldc);
}
