// Launches that the runtime refuses, and how the last error is kept and cleared.
#include <cstdio>

void show(const char* what, cudaError_t code) {
  printf("%s: %d %s\n", what, code, cudaGetErrorName(code));
}

__global__ void nothing() {}
__global__ void __launch_bounds__(64) bounded() {}

void try_launch(const char* what, dim3 grid, dim3 block, size_t shared = 0) {
  nothing<<<grid, block, shared>>>();
  show(what, cudaGetLastError());
}

int main() {
  try_launch("1024 threads", 1, 1024);
  try_launch("1025 threads", 1, 1025);
  try_launch("33 by 32 threads", 1, dim3(33, 32));
  try_launch("64 threads in z", 1, dim3(1, 1, 64));
  try_launch("65 threads in z", 1, dim3(1, 1, 65));
  try_launch("no threads", 1, 0);
  try_launch("no blocks", 0, 32);
  try_launch("no blocks in z", dim3(1, 1, 0), 32);
  try_launch("65536 blocks in y", dim3(1, 65536), 1);
  try_launch("65536 blocks in z", dim3(1, 1, 65536), 1);
  try_launch("2^31 blocks in x", 1u << 31, 1);
  try_launch("48 KB shared", 1, 1, 48 << 10);
  try_launch("48 KB and a byte shared", 1, 1, (48 << 10) + 1);
  try_launch("1 MB shared", 1, 1, 1 << 20);
  bounded<<<1, 128>>>();
  show("over the launch bounds", cudaGetLastError());
  show("allow 1 MB shared",
       cudaFuncSetAttribute(nothing, cudaFuncAttributeMaxDynamicSharedMemorySize, 1 << 20));
  show("get", cudaGetLastError());

  nothing<<<1, 2048>>>();
  show("peek", cudaPeekAtLastError());
  show("peek again", cudaPeekAtLastError());
  show("synchronize", cudaDeviceSynchronize());
  nothing<<<1, 1>>>();
  show("get after a good launch", cudaGetLastError());
  show("get again", cudaGetLastError());
}
