// Plain updates under spin locks: one between blocks, and one between the threads of a block.
#include <iostream>

struct Lock {
  int state;
  __device__ void acquire() {
    while (atomicCAS(&state, 0, 1) != 0) continue;
    __threadfence();
  }
  __device__ void release() {
    __threadfence();
    atomicExch(&state, 0);
  }
};

struct Account {
  Lock lock;
  int balance, deposits;
};

__global__ void deposit(Account* account) {
  __shared__ int busy, subtotal;
  if (threadIdx.x == 0) busy = subtotal = 0;
  __syncthreads();
  for (bool done = false; !done;) {
    if (atomicCAS_block(&busy, 0, 1) == 0) {
      __threadfence_block();
      subtotal += threadIdx.x;
      __threadfence_block();
      atomicExch_block(&busy, 0);
      done = true;
    }
  }
  __syncthreads();
  if (threadIdx.x == 0) {
    account->lock.acquire();
    account->balance += subtotal;
    account->deposits++;
    account->lock.release();
  }
}

int main() {
  Account account{}, *device;
  cudaMalloc(&device, sizeof account);
  cudaMemcpy(device, &account, sizeof account, cudaMemcpyHostToDevice);
  deposit<<<6, 64>>>(device);
  cudaMemcpy(&account, device, sizeof account, cudaMemcpyDeviceToHost);
  cudaFree(device);
  std::cout << account.balance << " in " << account.deposits << " deposits" << std::endl;
  return account.balance == 6 * 2016 && account.deposits == 6 ? 0 : 1;
}
