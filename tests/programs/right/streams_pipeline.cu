// Chunks flow through an upload, a compute and a download stream, double-buffered with events.
#include <cstdio>

__global__ void square(int* v) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  v[i] *= v[i];
}

int main() {
  const int chunk = 256, chunks = 6, n = chunk * chunks;
  const size_t bytes = chunk * sizeof(int);
  int *host, *slots, least, greatest;
  cudaMallocHost(&host, chunks * bytes);
  cudaMalloc(&slots, 2 * bytes);
  for (int i = 0; i < n; ++i) host[i] = i;
  cudaStream_t up, work, down;
  cudaDeviceGetStreamPriorityRange(&least, &greatest);
  cudaStreamCreateWithFlags(&up, cudaStreamNonBlocking);
  cudaStreamCreateWithPriority(&work, cudaStreamNonBlocking, greatest);
  cudaStreamCreate(&down);
  cudaEvent_t ready, emptied[2];
  cudaEventCreateWithFlags(&ready, cudaEventDisableTiming);
  for (auto& e : emptied) cudaEventCreate(&e);

  for (int k = 0; k < chunks; ++k) {
    int* slot = slots + k % 2 * chunk;
    // Waiting for an event that was never recorded does nothing.
    cudaStreamWaitEvent(up, emptied[k % 2], 0);
    cudaMemcpyAsync(slot, host + k * chunk, bytes, cudaMemcpyHostToDevice, up);
    cudaEventRecord(ready, up);
    cudaStreamWaitEvent(work, ready);
    square<<<2, 128, 0, work>>>(slot);
    // Recording again does not disturb the wait that is already queued.
    cudaEventRecord(ready, work);
    cudaStreamWaitEvent(down, ready);
    cudaMemcpyAsync(host + k * chunk, slot, bytes, cudaMemcpyDeviceToHost, down);
    cudaEventRecord(emptied[k % 2], down);
  }
  cudaStreamSynchronize(down);

  int wrong = 0;
  for (int i = 0; i < n; ++i) wrong += host[i] != i * i;
  printf("last %d, %d wrong\n", host[n - 1], wrong);
  for (auto e : {ready, emptied[0], emptied[1]}) cudaEventDestroy(e);
  for (auto s : {up, work, down}) cudaStreamDestroy(s);
  cudaFree(slots);
  cudaFreeHost(host);
  return wrong != 0;
}
