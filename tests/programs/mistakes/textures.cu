// Mistakes with textures, surfaces and CUDA arrays. The program's argument chooses one.
#include <cstdio>

__global__ void look_up(int which, cudaTextureObject_t texture, cudaSurfaceObject_t surface, float* out) {
  // 1 says: a CUDA array of 32 elements
  if (which == 1) *out = tex2D<short>(texture, 1, 3);     // 1 error: uninitialized
  if (which == 2) *out = tex2D<float>(texture, 1, 1);     // 2 error: bad-argument
  if (which == 3) *out = tex1Dfetch<short>(texture, 1);   // 3 error: bad-argument
  if (which == 4) *out = tex2D<short>(texture, 1, 1);     // 4 error: use-after-free
  if (which == 5) *out = tex2D<short>(texture, 1, 1);     // 5 error: use-after-free
  if (which == 6) surf2Dwrite(short(1), surface, 16, 0);  // 6 error: out-of-bounds
  if (which == 7) surf2Dwrite(short(1), surface, 1, 0);   // 7 error: misaligned
  if (which == 0) *out = tex2D<short>(texture, 1, 1);
}

int make_mistake(int which, cudaResourceDesc resource, float* out) {
  cudaTextureObject_t texture;
  cudaTextureDesc settings{};
  cudaArray_t array = resource.res.array.array;
  const cudaChannelFormatDesc triple = cudaCreateChannelDesc<float3>(), single = cudaCreateChannelDesc<float>();
  float on_host[32] = {};
  if (which >= 11) resource.resType = which == 13 ? cudaResourceTypePitch2D : cudaResourceTypeLinear;
  switch (which) {
    // 8 says: status 20
    case 8:
      return cudaMallocArray(&array, &triple, 8, 4);  // 8 error: bad-argument
    // 9 says: status 1
    case 9: return cudaMemcpy2DToArray(array, 0, 0, on_host, 32, 32, 2, cudaMemcpyHostToDevice);  // 9 error: bad-memcpy
    case 10:
      // 10 says: status 26
      settings.filterMode = cudaFilterModeLinear;
      return cudaCreateTextureObject(&texture, &resource, &settings, nullptr);  // 10 error: bad-argument
    case 11:
      resource.res.linear = {on_host, single, sizeof on_host};
      return cudaCreateTextureObject(&texture, &resource, &settings, nullptr);  // 11 error: host-pointer-on-device
    case 12:
      resource.res.linear = {out + 1, single, 16 * sizeof(float)};
      return cudaCreateTextureObject(&texture, &resource, &settings, nullptr);  // 12 error: misaligned
    case 13:
      // 13 says: a pitch of 20
      resource.res.pitch2D = {out, single, 5, 2, 5 * sizeof(float)};
      return cudaCreateTextureObject(&texture, &resource, &settings, nullptr);  // 13 error: bad-argument
    default: return 0;
  }
}

int main(int argc, char** argv) {
  const int which = argc > 1 ? atoi(argv[1]) : 0;
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<short>();
  const short three_rows[3][8] = {};
  cudaResourceDesc resource{};
  cudaArray_t& array = resource.res.array.array;
  cudaMallocArray(&array, &format, 8, 4, cudaArraySurfaceLoadStore);
  cudaMemcpy2DToArray(array, 0, 0, three_rows, 16, 16, 3, cudaMemcpyHostToDevice);
  const cudaTextureDesc settings{};
  cudaTextureObject_t texture;
  cudaSurfaceObject_t surface;
  cudaCreateTextureObject(&texture, &resource, &settings, nullptr);
  cudaCreateSurfaceObject(&surface, &resource);
  float* out;
  cudaMalloc(&out, 32 * sizeof(float));
  printf("status %d\n", make_mistake(which, resource, out));
  if (which == 4) cudaDestroyTextureObject(texture);
  if (which == 5) cudaFreeArray(array);
  look_up<<<1, 1>>>(which, texture, surface, out);
  if (cudaDeviceSynchronize() != cudaSuccess) return 1;
  cudaDestroyTextureObject(texture);
  cudaDestroySurfaceObject(surface);
  cudaFreeArray(array);
  cudaFree(out);
}
