// Mistakes with cuBLAS. The program's argument chooses one.
#include <cublasXt.h>
#include <cublas_v2.h>

#include <cstdio>

constexpr cublasOperation_t N = CUBLAS_OP_N, T = CUBLAS_OP_T;
constexpr cudaDataType F = CUDA_R_32F, H = CUDA_R_16F;
const float one = 1, zero = 0;

int make_mistake(int which, cublasHandle_t h, float* a, float* b, float* c) {
  float on_host[12] = {};
  switch (which) {
    case 1:
      // 1 says: cublasSgemm's B is in ordinary host memory
      return cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, on_host, 4, &zero, c, 2);  // 1 error: host-pointer-on-device
    case 2:
      // 2 says: uses its alpha on the host
      return cublasSaxpy(h, 8, b, a, 1, c, 1);  // 2 error: device-pointer-on-host
    case 3:
      // 3 says: CUBLAS_POINTER_MODE_DEVICE
      cublasSetPointerMode(h, CUBLAS_POINTER_MODE_DEVICE);
      return cublasSdot(h, 8, a, 1, b, 1, on_host);  // 3 error: host-pointer-on-device
    case 4:
      // 4 says: ldb is 3, but B has 4 rows
      // 4 says: column-major
      // 4 says: status 7
      return cublasSgemm(h, N, N, 2, 3, 4, &one, a, 4, b, 3, &zero, c, 3);  // 4 error: bad-argument
    case 5:
      // 5 says: A has 4 rows and 3 columns with a leading dimension of 4, which takes 48 bytes
      return cublasSgemm(h, T, N, 3, 2, 4, &one, a, 4, b, 4, &zero, c, 3);  // 5 error: out-of-bounds
    case 6:
      // 6 says: element 0 of `c`
      return cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &one, c, 2);  // 6 error: uninitialized
    case 7: {
      // 7 says: element 7 of `a`
      float* filled = static_cast<float*>(malloc(8 * sizeof(float)));
      for (int i = 0; i < 7; ++i) filled[i] = i;
      cublasSetVector(8, sizeof(float), filled, 1, a, 1);
      return cublasSasum(h, 8, a, 1, on_host);  // 7 error: uninitialized
    }
    case 8:
      // 8 says: a handle that was destroyed or never created
      // 8 says: status 1
      return cublasSscal(nullptr, 8, &one, a, 1);  // 8 error: use-after-free
    case 9:
      // 9 says: a handle that was destroyed
      cublasCreate(&h);
      cublasDestroy(h);
      return cublasSscal(h, 8, &one, a, 1);  // 9 error: use-after-free
    case 10: {
      // 10 says: cublasScopy may still be writing it
      float* pinned;
      cudaMallocHost(&pinned, 8 * sizeof(float));
      cublasScopy(h, 8, a, 1, pinned, 1);
      return pinned[3] > 0;  // 10 error: missing-sync
    }
    case 11: {
      // 11 says: cudaMemsetAsync may still be writing it
      cudaStream_t other;
      cudaStreamCreateWithFlags(&other, cudaStreamNonBlocking);
      cudaMemsetAsync(a, 0, 8 * sizeof(float), other);
      return cublasScopy(h, 8, a, 1, c, 1);  // 11 error: missing-sync
    }
    case 12:
      // 12 says: is also one of its factors
      return cublasSgemm(h, N, N, 2, 2, 2, &one, a, 2, b, 2, &zero, a, 2);  // 12 error: aliasing
    case 13:
      // 13 says: the source first
      return cublasSetVector(8, sizeof(float), a, 1, on_host, 1);  // 13 error: bad-memcpy
    case 14:
      // 14 says: status 15
      return cublasSgemmEx(h, N, N, 2, 2, 2, &one, a, H, 2, b, F, 2, &zero, c, F, 2);  // 14 error: bad-argument
    case 15:
      // 15 says: C is also its A
      // 15 says: status 7
      return cublasSgeam(h, T, N, 2, 2, &one, a, 2, &zero, b, 2, a, 2);  // 15 error: bad-argument
    case 16: {
      // 16 says: array of pointers to A
      float* list[] = {a, b, c};
      const auto gemm = cublasSgemmBatched;
      return gemm(h, N, N, 2, 2, 2, &one, list, 2, list + 1, 2, &zero, list + 2, 2, 1);  // 16 error: host-pointer-on-device
    }
    case 17:
    case 18: {
      cublasXtHandle_t xt;
      int device = 0;
      cublasXtCreate(&xt);
      cublasXtDeviceSelect(xt, 1, &device);
      float* unset = static_cast<float*>(malloc(8 * sizeof(float)));
      if (which == 17) return cublasXtSgemm(xt, N, N, 2, 3, 4, &one, unset, 2, b, 4, &zero, c, 2);  // 17 error: uninitialized
      return cublasXtSgemm(xt, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, unset, 4);                   // 18 error: out-of-bounds
    }
    case 19:
      // 19 says: batches 0 and 1 write the same C
      return cublasSgemmStridedBatched(h, N, N, 2, 2, 2, &one, a, 2, 4, b, 2, 4, &zero, c, 2, 0, 2);  // 19 error: aliasing
    default: return cublasSgemm(h, N, N, 2, 3, 4, &one, a, 2, b, 4, &zero, c, 2);
  }
}

int main(int argc, char** argv) {
  cublasHandle_t handle;
  cublasCreate(&handle);
  float *a, *b, *c;
  cudaMalloc(&a, 8 * sizeof(float));
  cudaMalloc(&b, 12 * sizeof(float));
  cudaMalloc(&c, 8 * sizeof(float));
  cudaMemset(a, 0, 8 * sizeof(float));
  cudaMemset(b, 0, 12 * sizeof(float));
  cudaDeviceSynchronize();
  printf("status %d\n", make_mistake(argc > 1 ? atoi(argv[1]) : 0, handle, a, b, c));
  cublasDestroy(handle);
  cudaFree(a);
  cudaFree(b);
  cudaFree(c);
}
