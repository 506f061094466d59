// cuBLAS's calls, on small whole numbers so that every result is exact.
#include <cublasLt.h>
#include <cublasXt.h>
#include <cublas_v2.h>

#include <cstdio>
#include <initializer_list>

constexpr int kRoom = 261 * 259;
cublasHandle_t handle;
void* buffers[64];
int buffers_made = 0;

void check(cublasStatus_t status) {
  if (status == CUBLAS_STATUS_SUCCESS) return;
  printf("%s\n", cublasGetStatusName(status));
  exit(1);
}

template <class T>
T* allocate(int count) {
  cudaMalloc(&buffers[buffers_made], count * sizeof(T));
  return static_cast<T*>(buffers[buffers_made++]);
}

template <class T>
T* numbers(int count, int seed) {
  static T values[kRoom];
  for (int i = 0; i < count; ++i) values[i] = T((i * seed + i / 7) % 5 - 2.0f);
  T* buffer = allocate<T>(count);
  check(cublasSetVector(count, sizeof(T), values, 1, buffer, 1));
  return buffer;
}

// Prints a sum that changes if any element changes or moves.
template <class T>
void show(const char* what, const T* matrix, int rows, int columns = 1, int leading = 0) {
  static T values[kRoom];
  check(cublasGetMatrix(rows, columns, sizeof(T), matrix, leading ? leading : rows, values, rows));
  double sum = 0;
  for (int i = 0; i < rows * columns; ++i) sum += static_cast<float>(values[i]) * (i % 101 + 1);
  printf("%s: %.2f\n", what, sum + 0.0);
}

void products() {
  const float one = 1, two = 2, zero = 0;
  const int m = 19, n = 7, k = 21;
  float *a = numbers<float>(2000, 3), *b = numbers<float>(2000, 4), *c = allocate<float>(2000);
  for (cublasOperation_t ta : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    for (cublasOperation_t tb : {CUBLAS_OP_N, CUBLAS_OP_T}) {
      check(cublasSgemm(handle, ta, tb, m, n, k, &two, a, 23, b, 22, &zero, c, 20));
      check(cublasSgemm(handle, ta, tb, m, n, k, &one, b, 23, a, 22, &two, c, 20));
      show("gemm", c, m, n, 20);
      check(cublasSgeam(handle, ta, tb, m, n, &two, a, 23, &one, b, 22, c, 20));
      show("geam", c, m, n, 20);
    }
  }
  check(cublasSgemmStridedBatched(handle, CUBLAS_OP_N, CUBLAS_OP_T, m, n, k, &one, a, m, m * k, b,
                                  n, 0, &zero, c, m, m * n, 3));
  show("strided", c, m, 3 * n);
  float *pointers[] = {a + 9, a, b, b + 5, c + m * n, c}, **listed = allocate<float*>(6);
  cudaMemcpy(listed, pointers, sizeof pointers, cudaMemcpyHostToDevice);
  check(cublasSgemmBatched(handle, CUBLAS_OP_N, CUBLAS_OP_N, m, n, k, &one, listed, m, listed + 2,
                           k, &one, listed + 4, m, 2));
  show("batched", c, m, 3 * n);

  // Several tiles, twice with the same factors and then with one number changed.
  const double alpha = 1, beta = 0.5;
  double *x = numbers<double>(261 * 259, 2), *y = numbers<double>(259 * 257, 3);
  double* z = numbers<double>(261 * 257, 1);
  for (int round = 0; round < 3; ++round) {
    if (round == 2) cudaMemcpy(y + 40000, &beta, sizeof beta, cudaMemcpyHostToDevice);
    check(cublasDgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, 261, 257, 259, &alpha, x, 261, y, 259,
                      &beta, z, 261));
    double sum;
    check(cublasDasum(handle, 261 * 257, z, 1, &sum));
    printf("large: %.3f\n", sum);
  }
}

void mixed_products() {
  const float one = 1, zero = 0;
  const half half_one = 1.0f, half_zero = 0.0f;
  const int whole_one = 1, whole_zero = 0;
  half *h = numbers<half>(512, 3), *h_out = allocate<half>(128);
  nv_bfloat16 *bf = numbers<nv_bfloat16>(512, 2), *bf_out = allocate<nv_bfloat16>(128);
  int8_t* bytes = numbers<int8_t>(512, 4);
  float *f = numbers<float>(512, 1), *f_out = allocate<float>(128);
  int* whole = allocate<int>(128);
  const cublasOperation_t t = CUBLAS_OP_T, n = CUBLAS_OP_N;
  check(cublasHgemm(handle, t, n, 16, 8, 16, &half_one, h, 16, h + 256, 16, &half_zero, h_out, 16));
  show("half", h_out, 128);
  check(cublasSgemmEx(handle, n, n, 16, 8, 16, &one, h, CUDA_R_16F, 16, h + 256, CUDA_R_16F, 16,
                      &zero, f_out, CUDA_R_32F, 16));
  show("half to float", f_out, 128);
  check(cublasGemmStridedBatchedEx(handle, n, n, 8, 8, 16, &one, bf, CUDA_R_16BF, 8, 128, bf + 256,
                                   CUDA_R_16BF, 16, 128, &zero, bf_out, CUDA_R_16BF, 8, 64, 2,
                                   CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT));
  show("bfloat16", bf_out, 128);
  check(cublasGemmEx(handle, t, n, 16, 8, 16, &whole_one, bytes, CUDA_R_8I, 16, bytes + 256,
                     CUDA_R_8I, 16, &whole_zero, whole, CUDA_R_32I, 16, CUBLAS_COMPUTE_32I,
                     CUBLAS_GEMM_DEFAULT));
  show("bytes", whole, 128);

  cublasLtHandle_t light;
  cublasLtMatmulDesc_t description;
  cublasLtMatrixLayout_t square, tall;
  const cublasLtEpilogue_t epilogue = CUBLASLT_EPILOGUE_RELU_BIAS;
  const float* bias = f + 400;
  check(cublasLtCreate(&light));
  check(cublasLtMatmulDescCreate(&description, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  check(cublasLtMatmulDescSetAttribute(description, CUBLASLT_MATMUL_DESC_TRANSA, &t, sizeof t));
  check(cublasLtMatmulDescSetAttribute(description, CUBLASLT_MATMUL_DESC_EPILOGUE, &epilogue,
                                       sizeof epilogue));
  check(cublasLtMatmulDescSetAttribute(description, CUBLASLT_MATMUL_DESC_BIAS_POINTER, &bias,
                                       sizeof bias));
  check(cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 16, 16, 16));
  check(cublasLtMatrixLayoutCreate(&tall, CUDA_R_32F, 16, 8, 16));
  check(cublasLtMatmul(light, description, &one, f, square, f + 256, tall, &zero, f_out, tall,
                       f_out, tall, nullptr, nullptr, 0, nullptr));
  show("bias and relu", f_out, 128);
  check(cublasLtMatmulDescDestroy(description));
  check(cublasLtMatmulDescCreate(&description, CUBLAS_COMPUTE_32F, CUDA_R_32F));
  check(cublasLtMatrixLayoutDestroy(square));
  check(cublasLtMatrixLayoutDestroy(tall));
  check(cublasLtMatrixLayoutCreate(&square, CUDA_R_32F, 8, 8, 8));
  check(cublasLtMatrixLayoutCreate(&tall, CUDA_R_32F, 8, 4, 4 * 2));
  const cublasLtOrder_t order = CUBLASLT_ORDER_ROW;
  const int batches = 2;
  const int64_t stride = 64;
  for (cublasLtMatrixLayout_t layout : {square, tall}) {
    const auto set = cublasLtMatrixLayoutSetAttribute;
    check(set(layout, CUBLASLT_MATRIX_LAYOUT_ORDER, &order, sizeof order));
    check(set(layout, CUBLASLT_MATRIX_LAYOUT_BATCH_COUNT, &batches, sizeof batches));
    check(set(layout, CUBLASLT_MATRIX_LAYOUT_STRIDED_BATCH_OFFSET, &stride, sizeof stride));
  }
  check(cublasLtMatmul(light, description, &one, f, square, f + 256, tall, &one, f_out, tall, f_out,
                       tall, nullptr, nullptr, 0, nullptr));
  show("row by row", f_out, 128);
  check(cublasLtMatrixLayoutDestroy(square));
  check(cublasLtMatrixLayoutDestroy(tall));
  check(cublasLtMatmulDescDestroy(description));
  check(cublasLtDestroy(light));
}

void vectors() {
  const float one = 1, two = 2, zero = 0;
  float *x = numbers<float>(64, 3), *y = numbers<float>(64, 2), *a = numbers<float>(64, 1);
  check(cublasSaxpy(handle, 20, &two, x, 3, y, -2));
  check(cublasSscal(handle, 10, &two, y + 1, 5));
  check(cublasSswap(handle, 8, x, 1, y + 30, 2));
  check(cublasScopy(handle, 5, y, 1, x + 40, -1));
  check(cublasSrot(handle, 6, x, 2, y, 1, &two, &one));
  show("x", x, 64);
  show("y", y, 64);
  float dot, sum, length;
  int largest, smallest;
  check(cublasSdot(handle, 30, x, 2, y, 1, &dot));
  check(cublasSasum(handle, 64, y, 1, &sum));
  check(cublasSnrm2(handle, 64, y, 1, &length));
  check(cublasIsamax(handle, 64, y, 1, &largest));
  check(cublasIsamin(handle, 32, y, 2, &smallest));
  printf("dot %g, sum %g, length %.3f, places %d and %d\n", dot, sum, length, largest, smallest);

  float* out = allocate<float>(8);
  for (cublasOperation_t operation : {CUBLAS_OP_N, CUBLAS_OP_T}) {
    check(cublasSgemv(handle, operation, 5, 7, &two, a, 6, x, 2, &zero, out, 1));
    show("gemv", out, operation == CUBLAS_OP_N ? 5 : 7);
    for (cublasFillMode_t part : {CUBLAS_FILL_MODE_LOWER, CUBLAS_FILL_MODE_UPPER}) {
      check(cublasSsymv(handle, part, 5, &one, a, 6, x, 1, &two, out, 1));
      check(cublasStrsv(handle, part, operation, CUBLAS_DIAG_UNIT, 4, a, 6, out, 1));
      show("symv and trsv", out, 5);
      for (cublasSideMode_t side : {CUBLAS_SIDE_LEFT, CUBLAS_SIDE_RIGHT}) {
        check(cublasScopy(handle, 12, x, 1, y, 1));
        check(cublasStrsm(handle, side, part, operation, CUBLAS_DIAG_NON_UNIT, 3, 2, &two, a, 4, y,
                          4));
        show("trsm", y, 12);
      }
    }
  }
  check(cublasSgemv(handle, CUBLAS_OP_N, 5, 7, &one, a, 6, x + 1, 0, &zero, out, 1));
  show("gemv with one x", out, 5);
  check(cublasSger(handle, 5, 7, &two, x, 1, x + 9, 3, a, 8));
  show("ger", a, 64);

  // In device pointer mode, one call's result can be the next one's alpha with no wait between.
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  check(cublasSetStream(handle, stream));
  check(cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE));
  check(cublasSdot(handle, 64, x, 1, x, 1, out));
  check(cublasSscal(handle, 64, out, x, 1));
  cudaStreamSynchronize(stream);
  show("scaled", x, 64);
  cudaStreamDestroy(stream);
}

void on_the_host() {
  const float one = 1, zero = 0;
  float a[] = {1, 2, 3, 4, 5, 6}, b[] = {7, 8, 9, 10, 11, 12}, c[4];
  int device = 0;
  cublasXtHandle_t anywhere;
  check(cublasXtCreate(&anywhere));
  check(cublasXtDeviceSelect(anywhere, 1, &device));
  check(cublasXtSgemm(anywhere, CUBLAS_OP_N, CUBLAS_OP_N, 2, 2, 3, &one, a, 2, b, 3, &zero, c, 2));
  printf("on the host: %g %g %g %g\n", c[0], c[1], c[2], c[3]);
  check(cublasXtDestroy(anywhere));
}

int main() {
  check(cublasCreate(&handle));
  products();
  mixed_products();
  vectors();
  on_the_host();
  check(cublasDestroy(handle));
  for (int status : {0, 1, 3, 7, 8, 11, 13, 14, 15})
    printf("%s\n", cublasGetStatusString(cublasStatus_t(status)));
  for (int i = 0; i < buffers_made; ++i) cudaFree(buffers[i]);
}
