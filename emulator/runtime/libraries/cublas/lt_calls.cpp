// cuBLASLt, where a program first describes a product and its matrices, and then asks for it.

#include <algorithm>
#include <cmath>
#include <cstring>

#include "emulator/runtime/libraries/cublas/product.hpp"
#include "warpup_emu/cublas/lt.h"

struct cublasLtContext {};
struct cublasLtMatmulPreferenceOpaque_t {};

struct cublasLtMatrixLayoutOpaque_t {
  cudaDataType type;
  int64_t rows, columns, leading;
  cublasLtOrder_t order = CUBLASLT_ORDER_COL;
  int batches = 1;
  int64_t batch_stride = 0;
};

struct cublasLtMatmulDescOpaque_t {
  cudaDataType scalar_type = CUDA_R_32F;
  cublasOperation_t transa = CUBLAS_OP_N, transb = CUBLAS_OP_N;
  cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_DEFAULT;
  const void* bias = nullptr;
};

namespace warpup_emu::blas {
namespace {

template <class Value>
cublasStatus_t set_attribute(Call& call, Value& attribute, const void* value, size_t bytes) {
  if (value == nullptr || bytes != sizeof(Value)) {
    return call.reject(cat(" needs a value of ", sizeof(Value), " bytes for this attribute"),
                       "pass the address of a variable, and then sizeof that variable");
  }
  std::memcpy(&attribute, value, bytes);
  return CUBLAS_STATUS_SUCCESS;
}

double relu(double x) { return std::max(x, 0.0); }

// The approximation that cuBLASLt's manual gives.
double gelu(double x) {
  return x / 2 * (1 + std::tanh(std::sqrt(2 / M_PI) * (x + 0.044715 * x * x * x)));
}

Matrix described(Call& call, const char* name, const void* pointer, cublasLtMatrixLayout_t layout,
                 cublasOperation_t operation = CUBLAS_OP_N) {
  // A matrix that is stored row by row is the transpose of one that is stored column by column.
  const bool is_plain = operation == CUBLAS_OP_N;
  return call.matrix(name, pointer, layout->type, is_plain ? layout->rows : layout->columns,
                     is_plain ? layout->columns : layout->rows, layout->leading,
                     is_plain == (layout->order == CUBLASLT_ORDER_COL) ? CUBLAS_OP_N : CUBLAS_OP_T);
}

void check_shapes(Call& call, const Product& product) {
  const auto shape = [&](const Matrix& m) { return cat(m.height(), " x ", m.width()); };
  const Matrix &a = product.a, &b = product.b, &c = product.c, &d = product.output;
  if (a.width() == b.height() && a.height() == d.height() && b.width() == d.width() &&
      c.height() == d.height() && c.width() == d.width())
    return;
  call.reject(cat(" multiplies ", shape(a), " by ", shape(b), ", and is given a C of ", shape(c),
                  " and a D of ", shape(d)),
              "m x k times k x n gives m x n; a layout describes its matrix as it is stored, "
              "before any transposition");
}

}  // namespace
}  // namespace warpup_emu::blas

using namespace warpup_emu;

cublasStatus_t cublasLtCreate(cublasLtHandle_t* handle) {
  return blas::create(WARPUP_API_CALL, handle);
}

cublasStatus_t cublasLtDestroy(cublasLtHandle_t handle) {
  return blas::destroy({__func__, WARPUP_CALLER}, "handle", handle);
}

cublasStatus_t cublasLtMatrixLayoutCreate(cublasLtMatrixLayout_t* layout, cudaDataType type,
                                          uint64_t rows, uint64_t columns, int64_t ld) {
  return blas::create(WARPUP_API_CALL, layout,
                      {type, static_cast<int64_t>(rows), static_cast<int64_t>(columns), ld});
}

cublasStatus_t cublasLtMatrixLayoutSetAttribute(cublasLtMatrixLayout_t layout,
                                                cublasLtMatrixLayoutAttribute_t attribute,
                                                const void* value, size_t bytes) {
  blas::Call call(__func__, WARPUP_CALLER);
  if (!call.is_live("layout", layout)) return call.status();
  switch (attribute) {
    case CUBLASLT_MATRIX_LAYOUT_ORDER:
      return blas::set_attribute(call, layout->order, value, bytes);
    case CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT:
      return blas::set_attribute(call, layout->batches, value, bytes);
    case CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET:
      return blas::set_attribute(call, layout->batch_stride, value, bytes);
  }
  report_and_exit(unsupported_fault(call.api().site(), "this attribute of cuBLASLt"));
}

cublasStatus_t cublasLtMatrixLayoutDestroy(cublasLtMatrixLayout_t layout) {
  return blas::destroy({__func__, WARPUP_CALLER}, "layout", layout);
}

cublasStatus_t cublasLtMatmulDescCreate(cublasLtMatmulDesc_t* description, cublasComputeType_t,
                                        cudaDataType scalar_type) {
  return blas::create(WARPUP_API_CALL, description, {scalar_type});
}

cublasStatus_t cublasLtMatmulDescSetAttribute(cublasLtMatmulDesc_t description,
                                              cublasLtMatmulDescAttributes_t attribute,
                                              const void* value, size_t bytes) {
  blas::Call call(__func__, WARPUP_CALLER);
  if (!call.is_live("description", description)) return call.status();
  switch (attribute) {
    case CUBLASLT_MATMUL_DESC_TRANSA:
      return blas::set_attribute(call, description->transa, value, bytes);
    case CUBLASLT_MATMUL_DESC_TRANSB:
      return blas::set_attribute(call, description->transb, value, bytes);
    case CUBLASLT_MATMUL_DESC_EPILOGUE:
      return blas::set_attribute(call, description->epilogue, value, bytes);
    case CUBLASLT_MATMUL_DESC_BIAS_POINTER:
      return blas::set_attribute(call, description->bias, value, bytes);
  }
  report_and_exit(unsupported_fault(call.api().site(), "this attribute of cuBLASLt"));
}

cublasStatus_t cublasLtMatmulDescDestroy(cublasLtMatmulDesc_t description) {
  return blas::destroy({__func__, WARPUP_CALLER}, "description", description);
}

cublasStatus_t cublasLtMatmulPreferenceCreate(cublasLtMatmulPreference_t* preference) {
  return blas::create(WARPUP_API_CALL, preference);
}

cublasStatus_t cublasLtMatmulPreferenceSetAttribute(cublasLtMatmulPreference_t preference,
                                                    cublasLtMatmulPreferenceAttributes_t,
                                                    const void*, size_t) {
  blas::Call call(__func__, WARPUP_CALLER);
  call.is_live("preference", preference);
  return call.status();
}

cublasStatus_t cublasLtMatmulPreferenceDestroy(cublasLtMatmulPreference_t preference) {
  return blas::destroy({__func__, WARPUP_CALLER}, "preference", preference);
}

// The emulator has one algorithm, which suits every product.
cublasStatus_t cublasLtMatmulAlgoGetHeuristic(cublasLtHandle_t, cublasLtMatmulDesc_t description,
                                              cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
                                              cublasLtMatrixLayout_t, cublasLtMatrixLayout_t,
                                              cublasLtMatmulPreference_t preference, int wanted,
                                              cublasLtMatmulHeuristicResult_t results[],
                                              int* found) {
  blas::Call call(__func__, WARPUP_CALLER);
  if (!call.is_live("description", description) || !call.is_live("preference", preference))
    return call.status();
  if (wanted <= 0)
    return call.reject(cat(" is asked for ", wanted, " results"), "ask for at least 1");
  results[0] = {{}, 0, CUBLAS_STATUS_SUCCESS, 1};
  *found = 1;
  return CUBLAS_STATUS_SUCCESS;
}

cublasStatus_t cublasLtMatmul(cublasLtHandle_t handle, cublasLtMatmulDesc_t description,
                              const void* alpha, const void* a, cublasLtMatrixLayout_t a_layout,
                              const void* b, cublasLtMatrixLayout_t b_layout, const void* beta,
                              const void* c, cublasLtMatrixLayout_t c_layout, void* d,
                              cublasLtMatrixLayout_t d_layout, const cublasLtMatmulAlgo_t*, void*,
                              size_t, cudaStream_t stream) {
  blas::Call call(__func__, WARPUP_CALLER);
  // A program may pass a cuBLAS handle for a cuBLASLt one.
  if (!the<Handles<cublasContext>>().has(reinterpret_cast<cublasHandle_t>(handle)))
    call.is_live("handle", handle);
  call.is_live("description", description);
  for (cublasLtMatrixLayout_t layout : {a_layout, b_layout, c_layout, d_layout})
    call.is_live("layout", layout);
  if (call.has_failed()) return call.status();
  blas::Product product{blas::described(call, "A", a, a_layout, description->transa),
                        blas::described(call, "B", b, b_layout, description->transb),
                        blas::described(call, "C", c, c_layout),
                        blas::described(call, "D", d, d_layout)};
  blas::check_shapes(call, product);
  for (const cudaDataType type : {c_layout->type, d_layout->type})
    blas::check_types(call, a_layout->type, b_layout->type, type, description->scalar_type);
  if ((description->epilogue & CUBLASLT_EPILOGUE_BIAS) != 0) product.bias = description->bias;
  if ((description->epilogue & CUBLASLT_EPILOGUE_RELU) != 0) product.activation = blas::relu;
  if ((description->epilogue & CUBLASLT_EPILOGUE_GELU) != 0) product.activation = blas::gelu;
  for (cublasLtMatrixLayout_t layout : {a_layout, b_layout, c_layout}) {
    if (layout->batches != d_layout->batches || layout->batches < 1)
      return call.reject("'s layouts differ in their numbers of batches, or have none",
                         "give all four layouts the same CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT");
  }
  std::vector<blas::Product> products(d_layout->batches, product);
  for (int i = 0; i < d_layout->batches && products.size() > 1; ++i) {
    products[i].a.move_to_batch(i, a_layout->batch_stride);
    products[i].b.move_to_batch(i, b_layout->batch_stride);
    products[i].c.move_to_batch(i, c_layout->batch_stride);
    products[i].output.move_to_batch(i, d_layout->batch_stride);
  }
  call.use_stream(stream);
  return call.queue(
      [products, given_alpha = call.scalar("alpha", alpha, description->scalar_type),
       given_beta = call.scalar("beta", beta, description->scalar_type)](RunningCall& work) {
        blas::run_products(work, products, given_alpha, given_beta);
      });
}
