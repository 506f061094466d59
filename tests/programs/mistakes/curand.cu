// Mistakes with cuRAND. The program's argument chooses one.
#include <curand_kernel.h>

#include <cstdio>

__global__ void set_up(curandState* states) {
  // 1 says: element 64 of `states`
  curand_init(1, threadIdx.x, 0, &states[threadIdx.x]);  // 1 error: out-of-bounds
}

__global__ void draw(curandState* states, float* out) {
  // 2 says: thread 32 of block 0 uses a cuRAND state that curand_init has not set
  out[threadIdx.x] = curand_uniform(&states[threadIdx.x]);  // 2 error: uninitialized
}

__global__ void draw_from_copy(curandState* states, float* out) {
  curandState state = states[threadIdx.x];
  out[threadIdx.x] = curand_normal(&state);  // 3 error: uninitialized
}

__global__ void draw_from_one(curandState* states, float* out) {
  out[threadIdx.x] = curand_uniform(states);  // 4 error: race
}

__global__ void draw_from_new(float* out) {
  curandState state;
  out[threadIdx.x] = curand_uniform(&state);  // 5 error: uninitialized
}

int make_mistake(int which, curandGenerator_t generator, curandState* states, float* out) {
  float on_host[64];
  set_up<<<1, which == 1 ? 65 : 32>>>(states);
  switch (which) {
    case 2: draw<<<1, 64>>>(states, out); break;
    case 3: draw_from_copy<<<1, 64>>>(states, out); break;
    case 4: draw_from_one<<<1, 32>>>(states, out); break;
    case 5: draw_from_new<<<1, 32>>>(out); break;
    case 6: return curandGenerateUniform(generator, on_host, 64);  // 6 error: host-pointer-on-device
    case 7:
      // 7 says: has 256 elements, which takes 1,024 bytes
      return curandGenerateUniform(generator, out, 64 * sizeof(float));  // 7 error: out-of-bounds
    case 8:
      // 8 says: status 105
      return curandGenerateNormal(generator, out, 63, 0, 1);  // 8 error: bad-argument
    case 9:
      curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
      return curandGenerateUniform(generator, out, 64);  // 9 error: device-pointer-on-host
    case 10:
      curandCreateGeneratorHost(&generator, CURAND_RNG_PSEUDO_DEFAULT);
      return curandGenerateUniform(generator, on_host, 65);  // 10 error: out-of-bounds
    case 11:
      // 11 says: status 101
      return curandGenerateUniform(nullptr, out, 64);                             // 11 error: use-after-free
    case 12: return curandCreateGenerator(&generator, CURAND_RNG_QUASI_SOBOL32);  // 12 error: unsupported
    default: draw<<<1, 32>>>(states, out);
  }
  return 0;
}

int main(int argc, char** argv) {
  curandGenerator_t generator;
  curandCreateGenerator(&generator, CURAND_RNG_PSEUDO_DEFAULT);
  curandState* states;
  float* out;
  cudaMalloc(&states, 64 * sizeof(curandState));
  cudaMalloc(&out, 64 * sizeof(float));
  printf("status %d\n", make_mistake(argc > 1 ? atoi(argv[1]) : 0, generator, states, out));
  curandDestroyGenerator(generator);
  cudaFree(states);
  cudaFree(out);
}
