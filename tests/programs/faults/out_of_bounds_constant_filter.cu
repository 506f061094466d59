// A filter in constant memory is indexed from -radius instead of from 0.
#define RADIUS 2
__constant__ float weights[2 * RADIUS + 1] = {1, 4, 6, 4, 1};

__device__ float convolve(const float* filter, int center, int radius) {
  float sum = 0;
  for (int k = -radius; k <= radius; k++) {
    sum += filter[k] * (center + k);  // error: out-of-bounds
  }
  return sum;
}

__global__ void blur(float* out, int radius) {
  out[threadIdx.x] = convolve(weights, threadIdx.x, radius);
}

int main() {
  float* out;
  cudaMalloc(&out, 64 * sizeof(float));
  blur<<<1, 64>>>(out, RADIUS);
  cudaDeviceSynchronize();
  cudaFree(out);
}
