// The host sleeps until a host function says that the results are there, and never waits through
// CUDA.
#include <cstdio>
#include <future>

__global__ void square(int* values) { values[threadIdx.x] = threadIdx.x * threadIdx.x; }

int main() {
  int *on_device, *on_host;
  cudaMalloc(&on_device, 32 * sizeof(int));
  cudaMallocHost(&on_host, 32 * sizeof(int));
  std::promise<void> done;
  square<<<1, 32>>>(on_device);
  cudaMemcpyAsync(on_host, on_device, 32 * sizeof(int), cudaMemcpyDeviceToHost);
  cudaLaunchHostFunc(
      nullptr, [](void* promise) { static_cast<std::promise<void>*>(promise)->set_value(); },
      &done);
  if (done.get_future().wait_for(std::chrono::seconds(60)) != std::future_status::ready) return 1;
  printf("%d\n", on_host[31]);
  cudaFree(on_device);
  cudaFreeHost(on_host);
}
