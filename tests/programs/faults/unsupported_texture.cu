// The program reads through a mipmapped texture.
// says: tex2DLod
__global__ void sample(cudaTextureObject_t texture, float* out) {
  out[threadIdx.x] = tex2DLod<float>(texture, threadIdx.x, 0, 1.5f);  // error: unsupported
}

int main() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaResourceDesc resource{};
  cudaMallocArray(&resource.res.array.array, &format, 32, 32);
  const cudaTextureDesc settings{};
  cudaTextureObject_t texture;
  cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
  float* out;
  cudaMalloc(&out, 32 * sizeof(float));
  sample<<<1, 32>>>(texture, out);
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(texture);
  cudaFreeArray(resource.res.array.array);
  cudaFree(out);
}
