// A matrix product accumulates into an output that was never cleared.
#define N 16

__global__ void matmul(const float* A, const float* B, float* C) {
  int row = threadIdx.y, col = threadIdx.x;
  for (int k = 0; k < N; k++) {
    C[row * N + col] += A[row * N + k] * B[k * N + col];  // error: uninitialized
  }
}

int main() {
  float *A, *C;
  cudaMalloc(&A, N * N * sizeof(float));
  cudaMalloc(&C, N * N * sizeof(float));
  cudaMemset(A, 0, N * N * sizeof(float));
  matmul<<<1, dim3(N, N)>>>(A, A, C);
  cudaDeviceSynchronize();
  cudaFree(A);
  cudaFree(C);
}
