// Every atomic function, on each of its common types, in global and in shared memory.
#include <cstdio>

using u64 = unsigned long long;

struct Cells {
  int add = 0, sub = 0, low = 1000, high = -1000, swap = -1, swapped_out = 0, owner = -1,
      winners = 0;
  unsigned inc = 0, dec = 0, all = ~0u, any = 0, parity = 0, scoped = 0;
  u64 wide = 0, wide_high = 0;
  long long wide_low = 0;
  float single = 0, single_swap = 0;
  double twice = 0;
  unsigned short narrow = 0;
};

__device__ void update(Cells* c, int i) {
  atomicAdd(&c->add, i);
  atomicSub(&c->sub, 2);
  atomicMin(&c->low, i - 7);
  atomicMax(&c->high, i);
  atomicAdd(&c->swapped_out, atomicExch(&c->swap, i));
  if (atomicCAS(&c->owner, -1, i) == -1) atomicAdd(&c->winners, 1);
  atomicInc(&c->inc, 9);
  atomicDec(&c->dec, 9);
  atomicAnd(&c->all, ~(1u << i % 8));
  atomicOr(&c->any, 1u << i % 12);
  atomicXor(&c->parity, i + 1u);
  atomicAdd_system(&c->scoped, 3u);
  atomicAdd(&c->wide, 1ull << 33);
  atomicMax(&c->wide_high, (u64)i << 32);
  atomicMin(&c->wide_low, -(long long)i);
  atomicAdd(&c->single, 0.5f);
  atomicExch(&c->single_swap, 2.5f);
  atomicAdd(&c->twice, 0.25);
  atomicCAS(&c->narrow, (unsigned short)0, (unsigned short)77);
}

__global__ void in_global(Cells* c) { update(c, blockIdx.x * blockDim.x + threadIdx.x); }

__global__ void in_shared(Cells* c) {
  extern __shared__ Cells copy[];
  if (threadIdx.x == 0) copy[0] = *c;
  __syncthreads();
  update(copy, threadIdx.x);
  __syncthreads();
  if (threadIdx.x == 0) *c = copy[0];
}

int main() {
  bool ok = true;
  Cells* device;
  cudaMalloc(&device, sizeof(Cells));
  for (bool shared : {false, true}) {
    Cells c;
    cudaMemcpy(device, &c, sizeof c, cudaMemcpyHostToDevice);
    if (shared) {
      in_shared<<<1, 128, sizeof(Cells)>>>(device);
    } else {
      in_global<<<4, 32>>>(device);
    }
    cudaMemcpy(&c, device, sizeof c, cudaMemcpyDeviceToHost);
    printf("%d %d %d %d %d %d\n", c.add, c.sub, c.low, c.high, c.swap + c.swapped_out, c.winners);
    printf("%u %u %x %x %u %u\n", c.inc, c.dec, c.all, c.any, c.parity, c.scoped);
    printf("%llu %llu %lld %.1f %.1f %.1f %d\n", c.wide, c.wide_high, c.wide_low, c.single,
           c.single_swap, c.twice, c.narrow);
    ok &= c.add == 8128 && c.sub == -256 && c.low == -7 && c.high == 127;
    ok &= c.swap + c.swapped_out == 8127 && c.winners == 1 && c.inc == 8 && c.dec == 2;
    ok &= c.all == 0xffffff00 && c.any == 0xfff && c.parity == 128 && c.scoped == 384;
    ok &= c.wide == 1ull << 40 && c.wide_high == 127ull << 32 && c.wide_low == -127;
    ok &= c.single == 64 && c.single_swap == 2.5f && c.twice == 32 && c.narrow == 77;
  }
  cudaFree(device);
  return ok ? 0 : 1;
}
