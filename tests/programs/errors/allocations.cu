// Allocations and frees that the runtime refuses. None of them spoils the calls that follow.
#include <cstdio>
#include <cstdlib>

#define SHOW(call) show(#call, call)
void show(const char* what, cudaError_t code) {
  printf("%s: %d %s\n", what, code, cudaGetErrorName(code));
}

int main() {
  char *device, *pinned;
  void* alias;
  char* pageable = static_cast<char*>(aligned_alloc(4096, 4096));
  SHOW(cudaMalloc(&device, 1ull << 50));
  SHOW(cudaPeekAtLastError());
  SHOW(cudaMalloc(&device, 1024));
  SHOW(cudaGetLastError());
  SHOW(cudaGetLastError());
  SHOW(cudaMalloc((void**)nullptr, 16));
  SHOW(cudaMallocHost(&pinned, 1024));

  SHOW(cudaFree(nullptr));
  SHOW(cudaFree(device + 16));
  SHOW(cudaFree(pageable));
  SHOW(cudaFree(pinned));
  SHOW(cudaFreeHost(device));
  SHOW(cudaFreeHost(pageable));
  SHOW(cudaFreeHost(nullptr));
  SHOW(cudaFree(device));
  SHOW(cudaFree(device));
  SHOW(cudaFreeHost(pinned));
  SHOW(cudaFreeHost(pinned));

  SHOW(cudaHostUnregister(pageable));
  SHOW(cudaHostRegister(pageable, 4096, cudaHostRegisterDefault));
  SHOW(cudaHostRegister(pageable, 4096, cudaHostRegisterDefault));
  SHOW(cudaHostUnregister(pageable));
  SHOW(cudaHostGetDevicePointer(&alias, nullptr, 0));
  SHOW(cudaDeviceSynchronize());
  free(pageable);
}
