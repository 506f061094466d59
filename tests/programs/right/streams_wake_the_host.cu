// The host sleeps until a host function says that the results are there, and never waits through
// CUDA.
#include <cstdio>
#include <future>
#include <thread>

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

  // This time the function starts a thread, and the host is busy with something else.
  static int* const results = on_host;
  static std::promise<int> answer;
  square<<<1, 32>>>(on_device);
  cudaMemcpyAsync(on_host, on_device, 32 * sizeof(int), cudaMemcpyDeviceToHost);
  cudaLaunchHostFunc(
      nullptr, [](void*) { std::thread([] { answer.set_value(results[30]); }).detach(); }, nullptr);
  for (volatile int i = 0; i < 2'000'000;) i = i + 1;
  printf("%d\n", answer.get_future().get());
  cudaFree(on_device);
  cudaFreeHost(on_host);
}
