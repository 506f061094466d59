// A whole CUDA program, with nothing from warpup in it:
//
//   nvcc -arch=native lessons/04-one-thread/by_hand.cu -o /tmp/by_hand && /tmp/by_hand
//
// With no GPU:  make check FILE=lessons/04-one-thread/by_hand.cu

#include <cstdio>
#include <cstdlib>

void check(cudaError_t status) {
  if (status == cudaSuccess) return;
  std::printf("CUDA error: %s\n", cudaGetErrorString(status));
  std::exit(1);
}

__global__ void square(int* number) { *number = *number * *number; }

int main() {
  int number = 12;
  int* device_number = nullptr;
  check(cudaMalloc(&device_number, sizeof(int)));
  check(cudaMemcpy(device_number, &number, sizeof(int), cudaMemcpyHostToDevice));
  square<<<1, 1>>>(device_number);
  check(cudaGetLastError());
  check(cudaMemcpy(&number, device_number, sizeof(int), cudaMemcpyDeviceToHost));
  check(cudaFree(device_number));
  std::printf("The GPU says that 12 squared is %d.\n", number);
  return number == 144 ? 0 : 1;
}
