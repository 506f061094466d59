// Copies and memsets that the runtime refuses, each beside one that it accepts.
#include <cstdio>

#define SHOW(call) show(#call, call)
void show(const char* what, cudaError_t code) {
  printf("%s: %d %s\n", what, code, cudaGetErrorName(code));
}

__constant__ int table[4];
int not_a_symbol[4];
char host[8 << 20];

int main() {
  char *device, *other;
  size_t pitch, size;
  void* address;
  const cudaMemcpyKind up = cudaMemcpyHostToDevice, down = cudaMemcpyDeviceToHost;
  SHOW(cudaMalloc(&device, 1024));
  SHOW(cudaMemcpy(device, host, 1024, up));
  SHOW(cudaMemcpy(device, host, 1025, up));
  SHOW(cudaMemcpy(device, host, sizeof host, up));
  SHOW(cudaMemcpy(host, device + 512, 1024, down));
  SHOW(cudaMemcpyAsync(host, device, sizeof host, down));
  SHOW(cudaMemcpy(host, device, 1024, up));
  SHOW(cudaMemcpy(device, host, 1024, down));
  SHOW(cudaMemcpy(device, host, 1024, cudaMemcpyDeviceToDevice));
  SHOW(cudaMemcpy(device, host, 1024, (cudaMemcpyKind)7));
  SHOW(cudaMemcpy(nullptr, host, 16, up));
  SHOW(cudaMemcpy(device, nullptr, 16, up));
  SHOW(cudaMemcpy(nullptr, nullptr, 0, up));
  SHOW(cudaMemset(device, 0, sizeof host));
  SHOW(cudaMemset(nullptr, 0, 16));

  SHOW(cudaMemcpyToSymbol(table, host, 16));
  SHOW(cudaMemcpyToSymbol(table, host, 20));
  SHOW(cudaMemcpyToSymbol(table, host, 16, 4));
  SHOW(cudaMemcpyToSymbol(table, host, 16, 0, down));
  SHOW(cudaMemcpyFromSymbol(host, table, 20));
  SHOW(cudaMemcpyToSymbol(not_a_symbol, host, 16));
  SHOW(cudaMemcpyToSymbol("table", host, 4));
  SHOW(cudaGetSymbolAddress(&address, not_a_symbol));
  SHOW(cudaGetSymbolSize(&size, not_a_symbol));

  SHOW(cudaMallocPitch(&other, &pitch, 100, 4));
  SHOW(cudaMemcpy2D(other, pitch, host, 100, 100, 4, up));
  SHOW(cudaMemcpy2D(other, pitch, host, 99, 100, 4, up));
  SHOW(cudaMemcpy2D(other, 64, host, 100, 100, 4, up));
  SHOW(cudaMemset2D(other, 64, 0, 100, 4));
  SHOW(cudaGetLastError());
  SHOW(cudaFree(device));
  SHOW(cudaFree(other));
}
