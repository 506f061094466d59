// The program reads through a texture object.
using Texture = cudaTextureObject_t;  // error: unsupported

__global__ void sample(Texture texture, float* out) {
  out[threadIdx.x] = tex1Dfetch<float>(texture, threadIdx.x);
}

int main() {
  float* v;
  cudaMalloc(&v, 64 * sizeof(float));
  cudaMemset(v, 0, 64 * sizeof(float));
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  resource.res.linear.devPtr = v;
  resource.res.linear.desc = cudaCreateChannelDesc<float>();
  resource.res.linear.sizeInBytes = 32 * sizeof(float);
  cudaTextureDesc settings{};
  Texture texture;
  cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
  sample<<<1, 32>>>(texture, v + 32);
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(texture);
  cudaFree(v);
}
