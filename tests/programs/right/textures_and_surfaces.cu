// Textures of every kind of memory, with each address mode and filter, and surfaces.
#include <cstdio>
#include <initializer_list>

constexpr int kWidth = 8, kHeight = 4, kDepth = 6, kCount = kWidth * kHeight * kDepth;
float numbers[kCount];

cudaResourceDesc resource_of(cudaArray_t array) {
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeArray;
  resource.res.array.array = array;
  return resource;
}

template <class Lookup>
__global__ void print_row(cudaTextureObject_t texture, Lookup lookup) {
  for (int i = -3; i < 9; ++i) printf(" %.3f", lookup(texture, i));
  printf("\n");
}

template <class Lookup>
void show(const char* what, const cudaResourceDesc& resource, const cudaTextureDesc& settings,
          Lookup lookup) {
  cudaTextureObject_t texture = 0;
  printf("%s (%d):", what, cudaCreateTextureObject(&texture, &resource, &settings, nullptr));
  print_row<<<1, 1>>>(texture, lookup);
  cudaDeviceSynchronize();
  cudaDestroyTextureObject(texture);
}

#define LOOKUP(value) [] __device__(cudaTextureObject_t t, int i) -> float { return value; }

void planes() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<float>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, kWidth, kHeight);
  const size_t row = kWidth * sizeof(float);
  cudaMemcpy2DToArray(array, 0, 0, numbers, row, row, kHeight, cudaMemcpyHostToDevice);
  cudaTextureDesc settings{};
  settings.borderColor[0] = -8;
  for (auto filter : {cudaFilterModePoint, cudaFilterModeLinear}) {
    for (auto mode : {cudaAddressModeWrap, cudaAddressModeClamp, cudaAddressModeMirror,
                      cudaAddressModeBorder}) {
      settings.filterMode = filter;
      settings.addressMode[0] = settings.addressMode[1] = mode;
      settings.normalizedCoords = 0;
      show("plain", resource_of(array), settings, LOOKUP(tex2D<float>(t, i * 1.25f, i * 0.5f)));
      settings.normalizedCoords = 1;
      show("normalized", resource_of(array), settings,
           LOOKUP(tex2D<float>(t, i * 0.21875f, 0.3125f)));
    }
  }
  settings.normalizedCoords = 0;
  show("coarse weights", resource_of(array), settings,
       LOOKUP(tex2D<float>(t, 2 + i * 0.123f, 1.5f)));
  cudaFreeArray(array);

  cudaResourceDesc pitched{};
  pitched.resType = cudaResourceTypePitch2D;
  auto& memory = pitched.res.pitch2D;
  memory = {nullptr, format, kWidth, kHeight, 0};
  cudaMallocPitch(&memory.devPtr, &memory.pitchInBytes, row, kHeight);
  cudaMemcpy2D(memory.devPtr, memory.pitchInBytes, numbers, row, row, kHeight,
               cudaMemcpyHostToDevice);
  show("pitched", pitched, settings, LOOKUP(tex2D<float>(t, i, 2.25f)));
  cudaFree(memory.devPtr);
}

void volumes() {
  const cudaChannelFormatDesc format =
      cudaCreateChannelDesc(32, 0, 0, 0, cudaChannelFormatKindFloat);
  cudaTextureDesc settings{};
  settings.filterMode = cudaFilterModeLinear;
  for (unsigned flags : {0U + cudaArrayDefault, 0U + cudaArrayLayered, 0U + cudaArrayCubemap}) {
    cudaMemcpy3DParms copy{};
    copy.extent = make_cudaExtent(4, 4, kDepth);
    cudaMalloc3DArray(&copy.dstArray, &format, copy.extent, flags);
    copy.srcPtr = make_cudaPitchedPtr(numbers, kWidth * sizeof(float), kWidth, kHeight);
    copy.kind = cudaMemcpyHostToDevice;
    cudaMemcpy3D(&copy);
    const cudaResourceDesc resource = resource_of(copy.dstArray);
    if (flags == cudaArrayDefault) {
      show("volume", resource, settings, LOOKUP(tex3D<float>(t, 1.75f, 2, i * 0.75f)));
    } else if (flags == cudaArrayLayered) {
      show("layers", resource, settings, LOOKUP(tex2DLayered<float>(t, 1.75f, 2, i + 3)));
    } else {
      settings.normalizedCoords = 1;
      show("cube", resource, settings,
           LOOKUP(texCubemap<float>(t,
                                    i == 0   ? 1
                                    : i == 1 ? -1
                                             : 0.25f,
                                    i == 2   ? 1
                                    : i == 3 ? -1
                                             : -0.75f,
                                    i == 4           ? 1
                                    : i == 5         ? -1
                                    : i < 0 || i > 5 ? 1
                                                     : 0.75f)));
    }
    cudaFreeArray(copy.dstArray);
  }
}

void linear_memory() {
  unsigned char bytes[32];
  for (int i = 0; i < 32; ++i) bytes[i] = i * 40 + 8;
  cudaResourceDesc resource{};
  resource.resType = cudaResourceTypeLinear;
  auto& memory = resource.res.linear;
  memory = {nullptr, cudaCreateChannelDesc<uchar4>(), sizeof bytes};
  cudaMalloc(&memory.devPtr, sizeof bytes);
  cudaMemcpy(memory.devPtr, bytes, sizeof bytes, cudaMemcpyHostToDevice);
  cudaTextureDesc settings{};
  show("bytes", resource, settings, LOOKUP(tex1Dfetch<uchar4>(t, i).z));
  memory.desc = cudaCreateChannelDesc<short2>();
  show("shorts", resource, settings, LOOKUP(tex1Dfetch<short2>(t, i).y));
  settings.readMode = cudaReadModeNormalizedFloat;
  memory.desc = cudaCreateChannelDesc<uchar4>();
  show("0 to 1", resource, settings, LOOKUP(tex1Dfetch<float4>(t, i).w));
  memory.desc = cudaCreateChannelDesc<signed char>();
  show("-1 to 1", resource, settings, LOOKUP(tex1Dfetch<float>(t, i)));
  cudaFree(memory.devPtr);
}

__global__ void draw(cudaSurfaceObject_t surface) {
  const int x = threadIdx.x, y = threadIdx.y;
  surf2Dwrite(x * 10 + y, surface, x * sizeof(int), y, cudaBoundaryModeZero);
}

__global__ void read_back(cudaSurfaceObject_t surface) {
  int inside;
  surf2Dread(&inside, surface, 8, 1);
  printf("surface: %d %d %d\n", inside, surf2Dread<int>(surface, 400, 2, cudaBoundaryModeClamp),
         surf2Dread<int>(surface, 4, -1, cudaBoundaryModeZero));
}

void surfaces() {
  const cudaChannelFormatDesc format = cudaCreateChannelDesc<int>();
  cudaArray_t array;
  cudaMallocArray(&array, &format, kWidth, kHeight, cudaArraySurfaceLoadStore);
  const cudaResourceDesc resource = resource_of(array);
  cudaSurfaceObject_t surface;
  cudaCreateSurfaceObject(&surface, &resource);
  draw<<<1, dim3(kWidth + 1, kHeight + 1)>>>(surface);
  read_back<<<1, 1>>>(surface);
  cudaDeviceSynchronize();
  int part[2][3];
  cudaMemcpy2DFromArray(part, sizeof part[0], array, 4, 2, sizeof part[0], 2,
                        cudaMemcpyDeviceToHost);
  printf("copied: %d %d\n", part[0][0], part[1][2]);
  show("as a texture", resource, {}, LOOKUP(tex2D<int>(t, i, 3)));
  cudaDestroySurfaceObject(surface);
  cudaFreeArray(array);
}

int main() {
  for (int i = 0; i < kCount; ++i) numbers[i] = i * 7 % 32 + i / 32;
  planes();
  volumes();
  linear_memory();
  surfaces();
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
}
