#include "emulator/runtime/libraries/cublas/product.hpp"

#include <algorithm>

namespace warpup_emu::blas {

std::optional<cudaDataType> scalar_type_of(cublasComputeType_t compute) {
  switch (compute) {
    case CUBLAS_COMPUTE_16F:
    case CUBLAS_COMPUTE_16F_PEDANTIC: return CUDA_R_16F;
    case CUBLAS_COMPUTE_32F:
    case CUBLAS_COMPUTE_32F_PEDANTIC:
    case CUBLAS_COMPUTE_32F_FAST_16F:
    case CUBLAS_COMPUTE_32F_FAST_16BF:
    case CUBLAS_COMPUTE_32F_FAST_TF32: return CUDA_R_32F;
    case CUBLAS_COMPUTE_64F:
    case CUBLAS_COMPUTE_64F_PEDANTIC: return CUDA_R_64F;
    case CUBLAS_COMPUTE_32I:
    case CUBLAS_COMPUTE_32I_PEDANTIC: return CUDA_R_32I;
  }
  return std::nullopt;
}

void check_types(Call& call, cudaDataType a, cudaDataType b, cudaDataType c, cudaDataType scalars) {
  for (const cudaDataType type : {a, b, c, scalars}) {
    if (size_of(type) == 0) {
      run_queued_work();
      report_and_exit(unsupported_fault(
          call.api().site(), "cuBLAS's products of complex, unsigned or 8-bit floating numbers"));
    }
  }
  const bool is_narrow = a == CUDA_R_16F || a == CUDA_R_16BF;
  const bool fits =
      scalars == CUDA_R_32F
          ? (c == CUDA_R_32F && (is_narrow || a == c || a == CUDA_R_8I)) || (is_narrow && a == c)
      : scalars == CUDA_R_32I ? a == CUDA_R_8I && c == CUDA_R_32I
                              : a == scalars && c == scalars && a != CUDA_R_16BF;
  if (a == b && fits) return;
  call.fail(CUBLAS_STATUS_NOT_SUPPORTED, "bad-argument",
            " has no product for these types of A, B, C and the arithmetic",
            "A and B must have the same type. With CUBLAS_COMPUTE_32F, that is float, half or "
            "bfloat16, and C has the same type or is float. With CUBLAS_COMPUTE_16F or "
            "CUBLAS_COMPUTE_64F, all three have that type");
}

void run_products(RunningCall& work, const std::vector<Product>& products,
                  const Scalar& given_alpha, const Scalar& given_beta) {
  double alpha = 0, beta = 0;
  if (!given_alpha.fetch(work, alpha) || !given_beta.fetch(work, beta)) return;
  for (const Product& product : products) {
    const Matrix& output = product.output;
    if (alpha != 0 && !(work.reads(product.a) && work.reads(product.b))) return;
    if (beta != 0 && !work.reads(product.c)) return;
    if (product.bias != nullptr &&
        !work.reads(Operand::vector("bias", product.bias, output.element_bytes, output.height())))
      return;
    if (!work.writes(output)) return;
    if (output.batch > 0 && output.pointer == products[output.batch - 1].output.pointer) {
      return report({"aliasing", work.operation().site,
                     cat(work.operation().name, "'s batches ", output.batch - 1, " and ",
                         output.batch, " write the same ", output.name),
                     "the batches run at the same time, so give each a result of its own"});
    }
    if (alpha != 0 &&
        (output.pointer == product.a.pointer || output.pointer == product.b.pointer)) {
      report({"aliasing", work.operation().site,
              cat(work.operation().name, "'s ", output.name, " is also one of its factors"),
              "a product cannot be computed in place, because it would overwrite numbers that it "
              "still needs; give the result a buffer of its own"});
    }
  }
  multiply(products, alpha, beta);
}

}  // namespace warpup_emu::blas
