// The buffer is freed inside the loop that goes on using it.
__global__ void step(int* state) {
  state[threadIdx.x] += 1;  // error: use-after-free
}

int main() {
  int* state;
  cudaMalloc(&state, 64 * sizeof(int));
  cudaMemset(state, 0, 64 * sizeof(int));
  for (int round = 0; round < 2; ++round) {
    step<<<1, 64>>>(state);
    cudaDeviceSynchronize();
    if (round == 0) cudaFree(state);
  }
}
