// libcu++'s atomics, and the parts of cuda::std that kernels use.
#include <cassert>
#include <cstdio>
#include <cuda/atomic>
#include <cuda/cmath>
#include <cuda/functional>
#include <cuda/semaphore>
#include <cuda/std/array>
#include <cuda/std/cmath>
#include <cuda/std/complex>
#include <cuda/std/limits>
#include <cuda/std/mdspan>
#include <cuda/std/span>
#include <cuda/std/tuple>
#include <cuda/std/type_traits>
#include <cuda/std/utility>
#include <nv/target>
#include <nvfunctional>

struct Results {
  int received, locked_sum, turns, largest, library[8];
  float halves;
};

__device__ cuda::atomic<int, cuda::thread_scope_device> lock{0};
__device__ cuda::binary_semaphore<cuda::thread_scope_device> gate{1};

__global__ void pass_message(Results* results) {
  __shared__ int message;
  __shared__ cuda::atomic<bool, cuda::thread_scope_block> is_ready;
  if (threadIdx.x == 0) is_ready.store(false, cuda::memory_order_relaxed);
  __syncthreads();
  if (threadIdx.x == 0) {
    while (!is_ready.load(cuda::memory_order_acquire)) continue;
    results->received = message;
  } else if (threadIdx.x == 32) {
    message = 42;
    is_ready.store(true, cuda::memory_order_release);
  }
}

__global__ void update(Results* results) {
  cuda::atomic_ref<float, cuda::thread_scope_device>(results->halves) += 0.5f;
  cuda::atomic_ref<int>(results->largest).fetch_max(threadIdx.x, cuda::memory_order_relaxed);
  if (threadIdx.x != 0) return;
  for (int open = 0; !lock.compare_exchange_weak(open, 1, cuda::memory_order_acquire);) open = 0;
  results->locked_sum += blockIdx.x;
  lock.store(0, cuda::memory_order_release);
  gate.acquire();
  ++results->turns;
  gate.release();
}

__device__ cuda::std::tuple<int, float> split(float x) { return {int(x), x - cuda::std::floor(x)}; }

__host__ __device__ int side() { NV_IF_ELSE_TARGET(NV_IS_DEVICE, (return 100;), (return 200;)); }

__global__ void use_library(cuda::std::span<int> out) {
  static_assert(cuda::std::is_same_v<cuda::std::remove_cv_t<const int>, int>);
  cuda::std::array<int, 3> values = {4, 9, 2};
  cuda::std::swap(values[0], values.back());
  int least = cuda::std::numeric_limits<int>::max();
  for (const int value : values) least = cuda::minimum<>()(least, value);
  const auto [whole, fraction] = split(7.25f);
  const cuda::std::complex<float> z(3, 4);
  out[0] = least;
  out[1] = values[2];
  out[2] = whole + int(100 * fraction);
  out[3] = int(cuda::std::sqrt(values[1]));
  out[4] = int((z * z).imag() + cuda::std::norm(z));
  out[5] = cuda::std::make_pair(1, 5) < cuda::std::make_pair(2, 0) ? int(out.size()) : 0;
  out[6] = cuda::std::mdspan(out.data(), 2, 3)(1, 1);
  const nvstd::function<int(int)> add_least = [=](int x) { return x + least; };
  out[7] = add_least(side());
}

int main() {
  Results* results;
  cudaMalloc(&results, sizeof(Results));
  cudaMemset(results, 0, sizeof(Results));
  pass_message<<<1, 64>>>(results);
  update<<<cuda::ceil_div(250, 64), 64>>>(results);
  use_library<<<1, 1>>>({results->library, 8});
  Results found;
  cudaMemcpy(&found, results, sizeof found, cudaMemcpyDeviceToHost);
  cudaFree(results);

  printf("%d %d %d %.1f\n", found.received, found.locked_sum, found.largest, found.halves);
  assert(found.received == 42 && found.locked_sum == 6 && found.largest == 63);
  assert(found.halves == 128 && found.turns == 4 && side() == 200);
  const int wanted[] = {2, 4, 32, 3, 49, 8, 49, 102};
  for (int i = 0; i < 8; ++i) {
    printf("%d\n", found.library[i]);
    assert(found.library[i] == wanted[i]);
  }
}
