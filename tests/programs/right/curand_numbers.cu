// cuRAND in kernels and from the host. The emulator's numbers are not NVIDIA's, so this prints only
// what must be true of any good ones. Philox's whole numbers are the exception.
#include <curand_kernel.h>

#include <cstdio>

constexpr int kCount = 4096;

// The mean must be within five standard errors, and the variance within 15%.
template <class T>
void judge(const char* what, const T* on_gpu, double mean, double variance) {
  static T values[kCount];
  cudaMemcpy(values, on_gpu, sizeof values, cudaMemcpyDeviceToHost);
  double sum = 0, squares = 0, neighbors = 0;
  for (int i = 0; i < kCount; ++i) {
    const double distance = values[i] - mean;
    sum += distance;
    squares += distance * distance;
    neighbors += distance * (values[(i + 1) % kCount] - mean);
  }
  printf("%s: mean %d, variance %d, independent %d\n", what,
         fabs(sum) < 5 * sqrt(variance * kCount), fabs(squares / kCount / variance - 1) < 0.15,
         fabs(neighbors) < 5 * variance * sqrt(1.0 * kCount));
}

template <class State>
__global__ void set_up(State* states) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  curand_init(7, i, 0, &states[i]);
}

template <class State>
__global__ void draw(State* states, double* out) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  State state = states[i];
  out[i] = curand_uniform(&state);
  out[i + kCount] = curand_uniform_double(&state);
  out[i + 2 * kCount] = curand_normal(&state) + curand_normal2_double(&state).y;
  out[i + 3 * kCount] = logf(curand_log_normal(&state, 1, 2));
  states[i] = state;
  out[i + 4 * kCount] = curand_poisson(&states[i], 3.5);
  out[i + 5 * kCount] = curand_poisson(&states[i], 900);
}

template <class State>
void in_kernels(double* out) {
  State* states;
  cudaMalloc(&states, kCount * sizeof(State));
  set_up<<<kCount / 128, 128>>>(states);
  draw<<<kCount / 128, 128>>>(states, out);
  printf("a state of %zu bytes\n", sizeof(State));
  judge("uniform", out, 0.5, 1.0 / 12);
  judge("uniform double", out + kCount, 0.5, 1.0 / 12);
  judge("two normals", out + 2 * kCount, 0, 2);
  judge("log normal", out + 3 * kCount, 1, 4);
  judge("small poisson", out + 4 * kCount, 3.5, 3.5);
  judge("large poisson", out + 5 * kCount, 900, 900);
  cudaFree(states);
}

__global__ void skip() {
  curandState walked, started, skipped;
  curand_init(1, 3, 0, &walked);
  for (int i = 0; i < 5; ++i) curand(&walked);
  curand_init(1, 3, 5, &started);
  curand_init(1, 1, 2, &skipped);
  skipahead_sequence(2ULL, &skipped);
  skipahead(3ULL, &skipped);
  const unsigned next = curand(&walked);
  printf("offset %d, skipped %d\n", next == curand(&started), next == curand(&skipped));

  curandStatePhilox4_32_10_t philox;
  curand_init(0x123456789, 42, 6, &philox);
  const uint4 words = curand4(&philox);
  printf("%x %x %x %x %.5f\n", words.x, words.y, words.z, words.w, curand_uniform4(&philox).z);
}

void from_host(double* doubles) {
  float* floats = reinterpret_cast<float*>(doubles);
  curandGenerator_t generator, on_host;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(generator, 11);
  curandGenerateUniform(generator, floats, kCount);
  judge("generated uniform", floats, 0.5, 1.0 / 12);

  static float first[kCount], second[kCount];
  cudaMemcpy(first, floats, sizeof first, cudaMemcpyDeviceToHost);
  curandCreateGeneratorHost(&on_host, CURAND_RNG_PSEUDO_DEFAULT);
  curandSetPseudoRandomGeneratorSeed(on_host, 11);
  curandGenerateUniform(on_host, second, kCount);
  int equal = 0;
  for (int i = 0; i < kCount; ++i) equal += first[i] == second[i];
  printf("the host has the same: %d\n", equal);
  curandGenerateUniform(on_host, second, kCount);
  printf("and then others: %d\n", first[0] != second[0]);
  curandSetGeneratorOffset(on_host, 100);
  curandGenerateUniform(on_host, second, 10);
  printf("an offset skips: %d\n", first[100] == second[0]);

  curandGenerateNormal(generator, floats, kCount, 5, 3);
  judge("generated normal", floats, 5, 9);
  curandGenerateLogNormalDouble(generator, doubles, kCount, 0, 0.1);
  judge("generated log normal", doubles, 1.005, 0.01015);
  curandGeneratePoisson(generator, reinterpret_cast<unsigned*>(doubles), kCount, 20);
  judge("generated poisson", reinterpret_cast<unsigned*>(doubles), 20, 20);
  curandDestroyGenerator(generator);
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_PHILOX4_32_10);
  printf("Philox makes an odd count: %d\n", curandGenerateNormal(generator, floats, 63, 0, 1));
  curandDestroyGenerator(on_host);
  curandDestroyGenerator(generator);
}

int main() {
  double* out;
  cudaMalloc(&out, 6 * kCount * sizeof(double));
  in_kernels<curandState>(out);
  in_kernels<curandStateMRG32k3a>(out);
  in_kernels<curandStatePhilox4_32_10_t>(out);
  from_host(out);
  skip<<<1, 1>>>();
  cudaDeviceSynchronize();
  cudaFree(out);
}
