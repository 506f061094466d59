// A result is to come back through a reference to a host variable.
__global__ void answer(int& result) {
  result = 42;  // error: host-pointer-on-device
}

int main() {
  int result = 0;
  answer<<<1, 1>>>(result);
  return cudaDeviceSynchronize();
}
