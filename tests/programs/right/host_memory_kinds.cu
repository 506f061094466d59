// Kernels work directly on pinned, mapped and registered host memory.
#include <cstdio>
#include <cstdlib>

__global__ void add(int* v, int by) { v[blockIdx.x * blockDim.x + threadIdx.x] += by; }

int type_of(const void* p) {
  cudaPointerAttributes attributes;
  return cudaPointerGetAttributes(&attributes, p) == cudaSuccess ? attributes.type : -1;
}

int main() {
  const int n = 1024;
  const size_t bytes = n * sizeof(int);
  cudaSetDeviceFlags(cudaDeviceMapHost);
  int *pinned, *mapped, *alias, *device;
  int* registered = static_cast<int*>(aligned_alloc(4096, bytes));
  cudaMallocHost(&pinned, bytes);
  cudaHostAlloc(&mapped, bytes, cudaHostAllocMapped | cudaHostAllocPortable);
  cudaMalloc(&device, bytes);
  printf("before registering: %d\n", type_of(registered));
  cudaHostRegister(registered, bytes, cudaHostRegisterMapped);
  printf("types: %d %d %d\n", type_of(pinned), type_of(registered), type_of(device + 5));
  for (int i = 0; i < n; ++i) pinned[i] = mapped[i] = registered[i] = i;

  add<<<4, 256>>>(pinned, 1);
  cudaHostGetDevicePointer(&alias, mapped, 0);
  add<<<4, 256>>>(alias, 2);
  cudaHostGetDevicePointer((void**)&alias, registered, 0);
  add<<<4, 256>>>(alias, 3);
  cudaMemcpyAsync(device, registered, bytes, cudaMemcpyDefault);
  add<<<4, 256>>>(device, 4);
  cudaMemcpyAsync(registered, device, bytes, cudaMemcpyDefault);
  cudaDeviceSynchronize();
  cudaHostUnregister(registered);

  int wrong = 0;
  for (int i = 0; i < n; ++i) {
    wrong += pinned[i] != i + 1 || mapped[i] != i + 2 || registered[i] != i + 7;
  }
  printf("%d %d %d, %d wrong\n", pinned[9], mapped[9], registered[9], wrong);
  free(registered);
  cudaFreeHost(pinned);
  cudaFreeHost(mapped);
  cudaFree(device);
  return wrong != 0;
}
