// Devices that do not exist, bad flags, and events that cannot be timed.
#include <cstdio>

#define SHOW(call) show(#call, call)
void show(const char* what, cudaError_t code) {
  printf("%s: %d %s\n", what, code, cudaGetErrorName(code));
}

int main() {
  int value;
  cudaDeviceProp properties;
  SHOW(cudaSetDevice(99));
  SHOW(cudaSetDevice(-1));
  SHOW(cudaGetDeviceProperties(&properties, 99));
  SHOW(cudaDeviceGetAttribute(&value, cudaDevAttrWarpSize, 99));
  SHOW(cudaSetDevice(0));
  SHOW(cudaGetLastError());

  cudaEvent_t start, stop, untimed, unused;
  cudaStream_t stream;
  float ms;
  SHOW(cudaStreamCreateWithFlags(&stream, 0xff));
  SHOW(cudaEventCreateWithFlags(&unused, 0xff));
  SHOW(cudaEventCreate(&start));
  SHOW(cudaEventCreate(&stop));
  SHOW(cudaEventCreateWithFlags(&untimed, cudaEventDisableTiming));
  SHOW(cudaEventQuery(start));
  SHOW(cudaEventSynchronize(start));
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  SHOW(cudaEventRecord(start));
  SHOW(cudaEventRecord(untimed));
  SHOW(cudaDeviceSynchronize());
  SHOW(cudaEventElapsedTime(&ms, start, stop));
  SHOW(cudaEventElapsedTime(&ms, start, untimed));
  SHOW(cudaEventElapsedTime(&ms, start, start));
  SHOW(cudaEventElapsedTime(nullptr, start, start));
  SHOW(cudaEventRecord(nullptr));
  SHOW(cudaGetLastError());
  SHOW(cudaEventDestroy(start));
  SHOW(cudaEventDestroy(stop));
  SHOW(cudaEventDestroy(untimed));
}
