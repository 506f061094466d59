// cuRAND's states, and what a thread can draw from one. emulator/runtime/libraries/curand does the
// work.
#pragma once

#include "../vectors.h"

namespace warpup_emu {

// A number depends only on its seed, its subsequence and its position, so curand_init and skipahead
// have nothing to compute.
struct RandomState {
  unsigned long long position, subsequence, seed;
  unsigned long long proof;  // shows that curand_init has set the state
};

}  // namespace warpup_emu

// These have the sizes and alignments of NVIDIA's.
struct curandStateXORWOW : warpup_emu::RandomState {
  unsigned long long unused[2];
};
struct curandStateMRG32k3a : warpup_emu::RandomState {
  unsigned long long unused[2];
};
struct alignas(16) curandStatePhilox4_32_10 : warpup_emu::RandomState {
  unsigned long long unused[4];
};
using curandState = curandStateXORWOW;
using curandState_t = curandStateXORWOW;
using curandStateXORWOW_t = curandStateXORWOW;
using curandStateMRG32k3a_t = curandStateMRG32k3a;
using curandStatePhilox4_32_10_t = curandStatePhilox4_32_10;

void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStateXORWOW* state);
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStateMRG32k3a* state);
void curand_init(unsigned long long seed, unsigned long long subsequence, unsigned long long offset,
                 curandStatePhilox4_32_10* state);
void skipahead(unsigned long long numbers, warpup_emu::RandomState* state);
void skipahead_sequence(unsigned long long subsequences, warpup_emu::RandomState* state);
void skipahead_subsequence(unsigned long long subsequences, curandStateMRG32k3a* state);

// A uniform number is above 0 and at most 1. A normal one has a mean of 0 and a deviation of 1.
unsigned curand(warpup_emu::RandomState* state);
float curand_uniform(warpup_emu::RandomState* state);
double curand_uniform_double(warpup_emu::RandomState* state);
float curand_normal(warpup_emu::RandomState* state);
double curand_normal_double(warpup_emu::RandomState* state);
float2 curand_normal2(warpup_emu::RandomState* state);
double2 curand_normal2_double(warpup_emu::RandomState* state);
float curand_log_normal(warpup_emu::RandomState* state, float mean, float deviation);
double curand_log_normal_double(warpup_emu::RandomState* state, double mean, double deviation);
float2 curand_log_normal2(warpup_emu::RandomState* state, float mean, float deviation);
double2 curand_log_normal2_double(warpup_emu::RandomState* state, double mean, double deviation);
unsigned curand_poisson(warpup_emu::RandomState* state, double mean);

// Only Philox makes four numbers at a time.
uint4 curand4(curandStatePhilox4_32_10* state);
float4 curand_uniform4(curandStatePhilox4_32_10* state);
double2 curand_uniform2_double(curandStatePhilox4_32_10* state);
double4 curand_uniform4_double(curandStatePhilox4_32_10* state);
float4 curand_normal4(curandStatePhilox4_32_10* state);
double4 curand_normal4_double(curandStatePhilox4_32_10* state);
float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean, float deviation);
double4 curand_log_normal4_double(curandStatePhilox4_32_10* state, double mean, double deviation);
uint4 curand_poisson4(curandStatePhilox4_32_10* state, double mean);
