// half and bfloat16 round as on a GPU, for numbers of every kind: subnormal, infinite and NaN too.
// needs: sm_80
#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <cstdio>
#include <vector>

constexpr int kCases = 4096, kSums = 12;

__host__ __device__ unsigned scramble(unsigned x) {
  x = (x ^ x >> 15) * 0x2C1B3C6DU;
  x = (x ^ x >> 12) * 0x297A2D39U;
  return x ^ x >> 15;
}

// The first cases pair the special values of both formats with each other.
__host__ __device__ unsigned short bits_for(unsigned i, unsigned operand) {
  const unsigned short special[16] = {0x0000, 0x8000, 0x0001, 0x83FF, 0x0400, 0x3C00,
                                      0xBF80, 0x7BFF, 0x7C00, 0xFC00, 0x7E01, 0x7F7F,
                                      0x7F80, 0xFF80, 0xFFC1, 0x3800};
  if (i < 256) return special[(operand == 0 ? i : operand == 1 ? i / 16 : i + i / 16) % 16];
  const unsigned bits = scramble(3 * i + operand);
  return i % 2 == 0 ? bits : (bits & 0x87FF) | 0x3800;
}

struct Mix {
  unsigned value;
  __host__ __device__ Mix& operator<<(unsigned long long more) {
    value = scramble(value + static_cast<unsigned>(more ^ more >> 32) + 1);
    return *this;
  }
  __host__ __device__ Mix& operator<<(half a) { return *this << 0ULL + __half_as_ushort(a); }
  __host__ __device__ Mix& operator<<(nv_bfloat16 a) {
    return *this << 0ULL + __bfloat16_as_ushort(a);
  }
  __host__ __device__ Mix& operator<<(half2 a) { return *this << a.x << a.y; }
  __host__ __device__ Mix& operator<<(nv_bfloat162 a) { return *this << a.x << a.y; }
  template <class... Whole>
  __host__ __device__ Mix& add(Whole... numbers) {
    return (*this << ... << static_cast<unsigned long long>(numbers));
  }
};

template <class T, class Pair>
__global__ void calculate(const T* in, unsigned* sums) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const T a = in[3 * i], b = in[3 * i + 1], c = in[3 * i + 2];
  const Pair p{a, b}, q{b, c};
  const Mix mixes[] = {
      Mix{i} << a + b << a - b << a * b << -a << __habs(a),
      Mix{i} << a / b << hceil(a) << hfloor(a) << hrint(a) << htrunc(a),
      Mix{i} << __hfma(a, b, c) << __hfma2(p, q, p) << __hcmadd(p, q, q),
      Mix{i} << __hadd_sat(a, b) << __hmul_sat(a, b) << __hfma_sat(a, b, c) << __hfma_relu(a, b, c),
      Mix{i} << __hmax(a, b) << __hmin(a, b) << __hmax_nan(a, b) << __hmin2_nan(p, q),
      Mix{i}.add((a < b), a <= b, a == b, a != b, __hne(a, b), __hgeu(a, b), (p > q), p != q,
                 __hisnan(a), __hisinf(a), __hlt2_mask(p, q))
          << __hle2(p, q) << __hisnan2(p),
      Mix{i}.add(int(a), unsigned(a), short(a), static_cast<long long>(a), bool(a)),
      Mix{i} << __shfl_xor_sync(~0U, a, 5) << __shfl_down_sync(~0U, p, 3, 16) << __ldg(&in[i])};
  for (int k = 0; k < 8; ++k) atomicAdd(&sums[k], mixes[k].value);
}

__global__ void convert(const half* in, unsigned* sums) {
  const unsigned i = blockIdx.x * blockDim.x + threadIdx.x;
  const half a = in[3 * i];
  const nv_bfloat16 b = __ushort_as_bfloat16(__half_as_ushort(a));
  // Every other float is on a tie between two halves, or next to one.
  const float x = __uint_as_float(i % 2 == 0 ? scramble(i)
                                             : (__float_as_uint(a) | 0x1000) + scramble(i) % 3 - 1);
  const long long whole = static_cast<long long>(1ULL * scramble(i) << 32 | i) >> i % 64;
  const Mix mixes[] = {
      Mix{i} << half(x) << __float2half_rz(x) << __float2half_rd(x) << __float2half_ru(x)
             << __double2half(isnan(x) ? 0 : x * (1 + 1e-12)) << half(b),
      Mix{i} << nv_bfloat16(x) << __float2bfloat16_rz(x) << __float2bfloat16_rd(x)
             << __float2bfloat16_ru(x) << nv_bfloat16(a),
      Mix{i} << half(whole) << __ll2half_rd(whole) << __int2half_rz(static_cast<int>(whole))
             << nv_bfloat16(whole) << __ull2bfloat16_ru(whole),
      Mix{i}.add(__half2int_rn(a), __half2short_rd(a), __half2ull_ru(a), __half2uchar_rz(a),
                 __bfloat162int_rn(b), __bfloat162ll_rd(b), __float_as_uint(a))};
  for (int k = 0; k < 4; ++k) atomicAdd(&sums[8 + k], mixes[k].value);
}

// A half cannot count past 2,048 in steps of 1.
__global__ void count(half* total, half2* pair) {
  __shared__ volatile half one;
  if (threadIdx.x == 0) one = __float2half(1);
  __syncthreads();
  atomicAdd(total, one);
  if (threadIdx.x < 10) atomicAdd(pair, __floats2half2_rn(1, -0.5F));
}

int main() {
  std::vector<half> in(3 * kCases);
  for (unsigned i = 0; i < in.size(); ++i) in[i] = __ushort_as_half(bits_for(i / 3, i % 3));
  half* d_in;
  unsigned *d_sums, sums[2 * kSums];
  cudaMalloc(&d_in, in.size() * sizeof(half));
  cudaMalloc(&d_sums, sizeof sums);
  cudaMemcpy(d_in, in.data(), in.size() * sizeof(half), cudaMemcpyHostToDevice);
  cudaMemset(d_sums, 0, sizeof sums);
  calculate<half, half2><<<kCases / 128, 128>>>(d_in, d_sums);
  convert<<<kCases / 128, 128>>>(d_in, d_sums);
  calculate<nv_bfloat16, nv_bfloat162>
      <<<kCases / 128, 128>>>(reinterpret_cast<nv_bfloat16*>(d_in), d_sums + kSums);
  cudaMemcpy(sums, d_sums, sizeof sums, cudaMemcpyDeviceToHost);
  for (int k = 0; k < kSums + 8; ++k) printf("%d: %08x\n", k, sums[k]);

  cudaMemset(d_in, 0, 4 * sizeof(half));
  count<<<20, 128>>>(d_in, reinterpret_cast<half2*>(d_in) + 1);
  cudaMemcpy(in.data(), d_in, 4 * sizeof(half), cudaMemcpyDeviceToHost);
  printf("%g %g %g\n", max(in[0], 1.0F), __half2float(in[2]), static_cast<double>(in[3]));

  half on_host = 0.1;
  on_host += half(3) * __float2half(0.7F);
  ++on_host;
  const nv_bfloat162 pair = __floats2bfloat162_rn(3.14159F, 1e30F);
  printf("%.10g %g %g %g\n", float(on_host), __low2float(pair), __bfloat1622float2(pair + pair).y,
         float(CUDART_MAX_NORMAL_FP16));
  cudaFree(d_in);
  cudaFree(d_sums);
  return float(in[0]) == 2048 && float(in[3]) == -100 && float(on_host) == 3.201171875F ? 0 : 1;
}
