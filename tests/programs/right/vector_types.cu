// Vector types: their layout, their makers, wide loads, and operators that a program adds to them.
#include <cuda_runtime.h>
#include <vector_types.h>

#include <cstdio>

static_assert(sizeof(float3) == 12 && alignof(float3) == 4 && alignof(float4) == 16);
static_assert(alignof(float2) == 8 && alignof(double2) == 16 && alignof(short2) == 4);
static_assert(sizeof(uchar3) == 3 && alignof(uchar4) == 4 && sizeof(dim3) == 12);

inline __host__ __device__ float3 operator+(float3 a, float3 b) {
  return make_float3(a.x + b.x, a.y + b.y, a.z + b.z);
}

__global__ void mix(const float* __restrict__ in, float3* points, uchar4* pixels, int4* mixed) {
  uint3 id = threadIdx;
  dim3 shape = blockDim;
  float4 v = __ldg(reinterpret_cast<const float4*>(in) + id.x);
  float2 pair = reinterpret_cast<const float2*>(in)[2 * id.x];
  points[id.x] = make_float3(v.x, v.y, v.z) + float3{v.w, pair.x, pair.y};
  pixels[id.x] = make_uchar4(id.x, shape.x, shape.z, 255);
  double2 d = make_double2(v.x, 0.5);
  short2 s = make_short2(-1, 2);
  ulonglong2 u = make_ulonglong2(1ull << 40, 38);
  int2 i = make_int2(id.x, 3);
  mixed[id.x] = make_int4(d.x * d.y, s.x * s.y, u.x >> u.y, i.x * i.y);
}

int main() {
  const int n = 48;
  float values[4 * n], *in;
  for (int i = 0; i < 4 * n; ++i) values[i] = i;
  struct Output {
    float3 points[n];
    uchar4 pixels[n];
    int4 mixed[n];
  } host, *out;
  cudaMalloc(&in, sizeof values);
  cudaMalloc(&out, sizeof host);
  cudaMemcpy(in, values, sizeof values, cudaMemcpyHostToDevice);
  mix<<<1, n>>>(in, out->points, out->pixels, out->mixed);
  cudaMemcpy(&host, out, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(in);
  cudaFree(out);
  bool ok = true;
  for (int i = 0; i < n; ++i) {
    auto [x, y, z] = host.points[i];
    uchar4 p = host.pixels[i];
    int4 m = host.mixed[i];
    ok &= x == 8 * i + 3 && y == 8 * i + 1 && z == 8 * i + 3;
    ok &= p.x == i && p.y == n && p.z == 1 && p.w == 255;
    ok &= m.x == 2 * i && m.y == -2 && m.z == 4 && m.w == 3 * i;
    if (i % 20 == 0) printf("%.1f %.1f %.1f %d %d\n", x, y, z, p.x, m.w);
  }
  return !ok;
}
