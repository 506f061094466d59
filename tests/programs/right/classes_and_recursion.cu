// Classes for both sides, virtual calls, recursion, and pointers to device functions.
#include <cstdio>

class Fraction {
 public:
  __host__ __device__ Fraction(int top = 0, int bottom = 1)
      : top_(top / gcd(top, bottom)), bottom_(bottom / gcd(top, bottom)) {}
  __host__ __device__ Fraction operator+(const Fraction& o) const {
    return {top_ * o.bottom_ + o.top_ * bottom_, bottom_ * o.bottom_};
  }
  __host__ __device__ int code() const { return 1000 * top_ + bottom_; }

 private:
  __host__ __device__ static int gcd(int a, int b) { return b == 0 ? a : gcd(b, a % b); }
  int top_, bottom_;
};

struct Shape {
  __device__ virtual int area() const = 0;
};

struct Square : Shape {
  int side;
  __device__ explicit Square(int s) : side(s) {}
  __device__ int area() const override { return side * side; }
};

__device__ __noinline__ int fibonacci(int n) {
  return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}
__device__ __forceinline__ int area_of(const Shape& shape) { return shape.area(); }
__device__ int negate(int x) { return -x; }
__device__ int (*chosen)(int) = negate;

__global__ void compute(Fraction start, int* out) {
  int t = threadIdx.x;
  start = start + Fraction(1, t + 1);  // Each thread has its own copy of a parameter.
  out[t] = start.code();
  out[8 + t] = area_of(Square(t));
  out[16 + t] = chosen(fibonacci(t));
}

int main() {
  const int series[] = {0, 1, 1, 2, 3, 5, 8, 13};
  int host[24], *out, wrong = 0;
  cudaMalloc(&out, sizeof host);
  compute<<<1, 8>>>(Fraction(2, 4), out);
  cudaMemcpy(host, out, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(out);
  for (int t = 0; t < 8; ++t) {
    printf("%d %d %d\n", host[t], host[8 + t], host[16 + t]);
    wrong += host[t] != (Fraction(1, 2) + Fraction(1, t + 1)).code();
    wrong += host[8 + t] != t * t || host[16 + t] != -series[t];
  }
  return wrong != 0;
}
