// Mistakes with CUB and libcu++. The program's argument chooses one.
#include <cub/cub.cuh>
#include <cuda/atomic>
#include <cuda/std/span>

using Reduce = cub::BlockReduce<int, 64>;

__global__ void with_local_storage(int* out) {
  Reduce::TempStorage storage;
  // 1 says: put __shared__ before
  out[threadIdx.x] = Reduce(storage).Sum(1);  // 1 error: bad-argument
}

__global__ void sum_twice(int* out) {
  __shared__ Reduce::TempStorage storage;
  // 2 says: may still be using CUB's TempStorage
  for (int i = 1; i < 3; ++i) out[threadIdx.x] = Reduce(storage).Sum(i);  // 2 error: race
}

__global__ void sum_of_some(int* out, int n) {
  __shared__ Reduce::TempStorage storage;
  // 3 says: declared for blocks of 64 threads, but the kernel is launched with 32
  if (n == 64) out[threadIdx.x] = Reduce(storage).Sum(1);  // 3 error: bad-launch
  // 4 says: some threads of its block never do
  else if (threadIdx.x < n)
    out[threadIdx.x] = Reduce(storage).Sum(n);  // 4 error: divergent-barrier
}

__global__ void leave_early(int* out) {
  __shared__ Reduce::TempStorage storage;
  if (threadIdx.x >= 32) return;
  // 5 says: every thread must make this call
  out[threadIdx.x] = Reduce(storage).Sum(1);  // 5 error: divergent-barrier
}

__global__ void pass_message(int* data, cuda::memory_order order) {
  cuda::atomic_ref<int, cuda::thread_scope_device> flag(data[0]);
  if (blockIdx.x == 0) {
    data[1] = 42;
    flag.store(1, order);
  } else if (flag.load(cuda::memory_order_acquire) == 1) {
    data[2] = data[1];  // 6 error: race
  }
}

__global__ void fill(cuda::std::span<int> view) {
  // 7 says: index 8 in a span of 8 elements
  view[threadIdx.x] = 1;  // 7 error: out-of-bounds
}

int main(int count, char** words) {
  const int which = count > 1 ? atoi(words[1]) : 0, n = 20000;
  int *in, *out, on_host = 0;
  cudaMalloc(&in, n * sizeof(int));
  cudaMalloc(&out, n * sizeof(int));
  cudaMemset(in, 0, n * sizeof(int));
  pass_message<<<2, 1>>>(in, which == 6 ? cuda::memory_order_relaxed : cuda::memory_order_release);
  size_t bytes = 0;
  // 8 says: never does its work
  // 9 says: which is too little
  switch (which) {
    case 1: with_local_storage<<<1, 64>>>(out); break;
    case 2: sum_twice<<<1, 64>>>(out); break;
    case 3: sum_of_some<<<1, 32>>>(out, 64); break;
    case 4: sum_of_some<<<1, 64>>>(out, 50); break;
    case 5: leave_early<<<1, 64>>>(out); break;
    case 7: fill<<<1, 9>>>({out, 8}); break;
    case 8: cub::DeviceReduce::Sum(nullptr, bytes, in, out, n); break;  // 8 error: bad-argument
    case 9:
      cub::DeviceRadixSort::SortKeys(nullptr, bytes, in, out, 100);
      cub::DeviceRadixSort::SortKeys(out, bytes, in, out, n);  // 9 error: bad-argument
      break;
    case 10:
      cub::DeviceReduce::Sum(nullptr, bytes, in, &on_host, n);
      cub::DeviceReduce::Sum(out, bytes, in, &on_host, n);  // 10 error: host-pointer-on-device
      break;
  }
  cudaFree(in);
  cudaFree(out);
}
