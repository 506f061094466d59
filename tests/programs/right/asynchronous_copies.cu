// Each kernel reverses the tiles of an array through shared memory, with another of CUDA's ways to
// copy asynchronously.
#include <cooperative_groups.h>
#include <cooperative_groups/memcpy_async.h>
#include <cuda_pipeline.h>

#include <cstdio>
#include <cuda/barrier>
#include <cuda/pipeline>

#pragma nv_diag_suppress static_var_with_dynamic_init

namespace cg = cooperative_groups;

constexpr int kTile = 64, kTiles = 5, kBlocks = 2, kCount = kBlocks * kTiles * kTile;
constexpr size_t kTileBytes = kTile * sizeof(int);

__device__ int start_of(int tile) { return (blockIdx.x * kTiles + tile) * kTile; }

__device__ void reverse(const int* from, int* out, int tile) {
  out[start_of(tile) + threadIdx.x] = from[kTile - 1 - threadIdx.x];
}

__global__ void with_primitives(const int* in, int* out) {
  __shared__ int tiles[2][kTile];
  for (int next = 0; next <= kTiles; ++next) {
    if (next < kTiles)
      __pipeline_memcpy_async(&tiles[next % 2][threadIdx.x], in + start_of(next) + threadIdx.x, 4);
    __pipeline_commit();
    __pipeline_wait_prior(1);
    __syncthreads();
    if (next > 0) reverse(tiles[(next - 1) % 2], out, next - 1);
    __syncthreads();
  }
}

__global__ void with_groups(const int* in, int* out) {
  extern __shared__ int both[];
  const cg::thread_block block = cg::this_thread_block();
  cg::memcpy_async(block, both, in + start_of(0), kTile * sizeof(int));
  for (int tile = 0; tile < kTiles; ++tile) {
    if (tile + 1 < kTiles) {
      cg::memcpy_async(block, both + (tile + 1) % 2 * kTile, +kTile, in + start_of(tile + 1),
                       +kCount);
      cg::wait_prior<1>(block);
    } else {
      cg::wait(block);
    }
    reverse(both + tile % 2 * kTile, out, tile);
    block.sync();
  }
}

__global__ void with_barrier(const int* in, int* out) {
  __shared__ alignas(16) int staged[kTile];
  __shared__ cuda::barrier<cuda::thread_scope_block> barrier;
  const cg::thread_block block = cg::this_thread_block();
  if (block.thread_rank() == 0) init(&barrier, block.size());
  block.sync();
  for (int tile = 0; tile < kTiles; ++tile) {
    cuda::memcpy_async(block, staged, in + start_of(tile), cuda::aligned_size_t<16>(kTileBytes),
                       barrier);
    barrier.arrive_and_wait();
    reverse(staged, out, tile);
    auto token = barrier.arrive();
    barrier.wait(cuda::std::move(token));
  }
}

// Each thread copies the element that it will read itself, so no barrier is needed.
__global__ void with_own_pipeline(const int* in, int* out) {
  __shared__ int tiles[kTiles][kTile];
  cuda::pipeline<cuda::thread_scope_thread> pipe = cuda::make_pipeline();
  const int own = kTile - 1 - threadIdx.x;
  for (int tile = 0; tile < kTiles; ++tile) {
    pipe.producer_acquire();
    cuda::memcpy_async(&tiles[tile][own], in + start_of(tile) + own, sizeof(int), pipe);
    pipe.producer_commit();
  }
  for (int tile = 0; tile < kTiles; ++tile) {
    tile < 3 ? pipe.consumer_wait() : cuda::pipeline_consumer_wait_prior<0>(pipe);
    reverse(tiles[tile], out, tile);
    pipe.consumer_release();
  }
}

__global__ void with_shared_pipeline(const int* in, int* out) {
  __shared__ int tiles[2][kTile];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const cg::thread_block block = cg::this_thread_block();
  auto pipe = cuda::make_pipeline(block, &state);
  for (int tile = 0, fetched = 0; tile < kTiles; ++tile) {
    for (; fetched < kTiles && fetched < tile + 2; ++fetched) {
      pipe.producer_acquire();
      cuda::memcpy_async(block, tiles[fetched % 2], in + start_of(fetched), kTileBytes, pipe);
      pipe.producer_commit();
    }
    pipe.consumer_wait();
    reverse(tiles[tile % 2], out, tile);
    pipe.consumer_release();
  }
}

// One more warp does nothing but copy.
__global__ void with_producers(const int* in, int* out) {
  __shared__ int tiles[2][kTile];
  __shared__ cuda::pipeline_shared_state<cuda::thread_scope_block, 2> state;
  const cg::thread_block block = cg::this_thread_block();
  const auto warp = cg::tiled_partition<32>(block);
  const bool produces = threadIdx.x >= kTile;
  auto pipe = cuda::make_pipeline(
      block, &state, produces ? cuda::pipeline_role::producer : cuda::pipeline_role::consumer);
  for (int tile = 0; tile < kTiles; ++tile) {
    if (produces) {
      pipe.producer_acquire();
      cuda::memcpy_async(warp, tiles[tile % 2], in + start_of(tile), kTileBytes, pipe);
      pipe.producer_commit();
    } else {
      pipe.consumer_wait();
      reverse(tiles[tile % 2], out, tile);
      pipe.consumer_release();
    }
  }
  __syncthreads();
}

int main() {
  int numbers[kCount], *in, *out, all_wrong = 0;
  for (int i = 0; i < kCount; ++i) numbers[i] = i;
  cudaMalloc(&in, sizeof numbers);
  cudaMalloc(&out, sizeof numbers);
  cudaMemcpy(in, numbers, sizeof numbers, cudaMemcpyHostToDevice);
  void (*kernels[])(const int*, int*) = {with_primitives,   with_groups,          with_barrier,
                                         with_own_pipeline, with_shared_pipeline, with_producers};
  for (auto kernel : kernels) {
    cudaMemset(out, 0, sizeof numbers);
    kernel<<<kBlocks, kernel == with_producers ? kTile + 32 : kTile, 2 * kTileBytes>>>(in, out);
    cudaMemcpy(numbers, out, sizeof numbers, cudaMemcpyDeviceToHost);
    int wrong = 0;
    for (int i = 0; i < kCount; ++i) wrong += numbers[i] != (i ^ (kTile - 1));
    printf("%d wrong\n", wrong);
    all_wrong += wrong;
  }
  cudaFree(in);
  cudaFree(out);
  return all_wrong == 0 ? 0 : 1;
}
