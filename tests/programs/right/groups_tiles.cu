// Cooperative groups: blocks, static and dynamic tiles, their shuffles and votes, reduce and scan.
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cooperative_groups/scan.h>

#include <cstdio>

namespace cg = cooperative_groups;
constexpr int kFacts = 12;

__device__ int group_sum(cg::thread_group g, int* scratch, int v) {
  int rank = g.thread_rank();
  for (int half = g.size() / 2; half > 0; half /= 2) {
    scratch[rank] = v;
    g.sync();
    if (rank < half) v += scratch[rank + half];
    g.sync();
  }
  return v;
}

__global__ void facts(int* out) {
  __shared__ int scratch[64];
  cg::thread_block block = cg::this_thread_block();
  cg::thread_block_tile<32> warp = cg::tiled_partition<32>(block);
  auto tile = cg::tiled_partition<8>(warp);
  int t = block.thread_rank();
  int* mine = out + cg::this_grid().thread_rank() * kFacts;
  mine[0] = cg::reduce(warp, t, cg::plus<int>());
  mine[1] = cg::reduce(tile, t, cg::greater<int>());
  mine[2] = cg::reduce(tile, t + 0.5f, cg::less<float>());
  mine[3] = cg::inclusive_scan(tile, 2);
  mine[4] = cg::exclusive_scan(warp, 1);
  mine[5] = tile.shfl(t, 2) + tile.shfl_xor(t, 1);
  mine[6] = tile.shfl_down(t, 1) - tile.shfl_up(t, 1);
  mine[7] = tile.ballot(t % 2) + 256 * (tile.any(t == 9) != 0) + 512 * (tile.all(t < 8) != 0);
  mine[8] = warp.meta_group_rank() * 10 + tile.meta_group_size();
  mine[9] = block.group_index().x * 100 + block.thread_index().y;
  int whole = group_sum(block, scratch, 1);
  cg::sync(block);
  int part = group_sum(cg::tiled_partition(block, 16), scratch + t / 16 * 16, 1);
  mine[10] = t == 0 ? whole : 64;
  mine[11] = t % 16 == 0 ? part : 16;
}

int main() {
  static int host[128][kFacts];
  int *out, wrong = 0;
  cudaMalloc(&out, sizeof host);
  facts<<<2, dim3(16, 4)>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (int i = 0; i < 128; ++i) {
    int t = i % 64, r = t % 8, first = t - r;
    int votes = 0xaa + 256 * (first == 8) + 512 * (first == 0);
    int want[kFacts] = {t < 32 ? 496 : 1520,
                        first + 7,
                        first,
                        2 * r + 2,
                        t % 32,
                        first + 2 + (t ^ 1),
                        (r < 7) + (r > 0),
                        votes,
                        t / 32 * 10 + 4,
                        i / 64 * 100 + t / 16,
                        64,
                        16};
    for (int k = 0; k < kFacts; ++k) wrong += host[i][k] != want[k];
  }
  for (int fact : host[109]) printf("%d ", fact);
  printf("\n%d wrong\n", wrong);
  return wrong != 0;
}
