// The first warp waits for a value from the last, and a block for the one that started before it.
#include <cstdio>

__global__ void hand_over(int* out) {
  __shared__ int ready, message;
  if (threadIdx.x == 0) ready = 0;
  __syncthreads();
  if (threadIdx.x == 96) {
    message = 1234;
    __threadfence_block();
    atomicExch(&ready, 1);
  } else if (threadIdx.x < 32) {
    while (atomicAdd(&ready, 0) == 0) __nanosleep(20);
    __threadfence_block();
    out[threadIdx.x] = message + threadIdx.x;
  }
}

__device__ int next_ticket, serving;

// A ticket, unlike blockIdx, guarantees that the block waited for is already running.
__global__ void chain(int* running_sums) {
  int ticket = atomicAdd(&next_ticket, 1);
  while (atomicAdd(&serving, 0) != ticket) continue;
  __threadfence();
  running_sums[ticket] = ticket + (ticket > 0 ? running_sums[ticket - 1] : 0);
  __threadfence();
  atomicAdd(&serving, 1);
}

int main() {
  int host[42], *out;
  cudaMalloc(&out, sizeof host);
  hand_over<<<1, 128>>>(out);
  chain<<<10, 1>>>(out + 32);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(out);
  printf("%d %d %d\n", host[0], host[31], host[41]);
  return !(host[0] == 1234 && host[31] == 1265 && host[41] == 45);
}
