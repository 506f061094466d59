// Votes, matches and shuffles under partial masks, in a block whose second warp is not full.
#include <cstdio>

struct Result {
  unsigned ballot, peers, same;
  int all, any, uniform, leader, count, every, some;
};

__global__ void vote(Result* out) {
  int t = threadIdx.x, lane = t % warpSize;
  unsigned present = t < 32 ? 0xffffffff : 0xff;
  unsigned evens = __ballot_sync(present, lane % 2 == 0);
  unsigned side = lane % 2 == 0 ? evens : present & ~evens;
  Result r;
  if (lane % 2 == 0) {
    r.ballot = __ballot_sync(side, lane < 4);
  } else {
    r.ballot = __ballot_sync(side, lane > 4);
  }
  r.all = __all_sync(side, lane != 3) != 0;
  r.any = __any_sync(side, lane == 3) != 0;
  r.peers = __match_any_sync(present, lane / 4);
  r.leader = __shfl_sync(r.peers, t, __ffs(r.peers) - 1);
  r.same = __match_all_sync(side, lane % 2, &r.uniform);
  r.count = __syncthreads_count(t % 5 == 0);
  r.every = __syncthreads_and(t < 39) != 0;
  r.some = __syncthreads_or(t == 39) != 0;
  out[t] = r;
}

int main() {
  Result host[40], *out;
  cudaMalloc(&out, sizeof host);
  vote<<<1, 40>>>(out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(out);
  bool ok = true;
  for (int t = 0; t < 40; ++t) {
    const Result& r = host[t];
    if (t % 13 == 0) printf("%d: %08x %08x %08x %d\n", t, r.ballot, r.peers, r.same, r.leader);
    unsigned present = t < 32 ? 0xffffffff : 0xff;
    int odd = t % 2;
    ok &= r.ballot == (odd ? 0xaaaaaaa0 & present : 5u) && r.all == !odd && r.any == odd;
    ok &= r.peers == 0xfu << (t % 32 / 4 * 4) && r.leader == t / 4 * 4;
    ok &= r.same == (0x55555555u << odd & present) && r.uniform;
    ok &= r.count == 8 && !r.every && r.some;
  }
  return ok ? 0 : 1;
}
