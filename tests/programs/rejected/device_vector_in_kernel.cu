// says: pass thrust::raw_pointer_cast(vector.data())
#include <thrust/device_vector.h>

__global__ void fill(thrust::device_vector<int>* values) {
  values->push_back(1);  // error: invalid-cuda
}

int main() {
  thrust::device_vector<int> values(32);
  fill<<<1, 32>>>(&values);
}
