// curand_init, and the functions with which a thread draws from its state.

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/libraries/curand/sequence.hpp"
#include "emulator/runtime/libraries/operands.hpp"

namespace warpup_emu::random_numbers {
namespace {

constexpr uint64_t kProof = 0x63757261'6E642121;

template <class State>
void initialize(State* state, curandRngType_t type, uint64_t seed, uint64_t subsequence,
                uint64_t offset, uintptr_t caller) {
  announce_access(state, sizeof(State), Access::write, caller);
  *state = {{offset, subsequence, key_for(type, seed), kProof}, {}};
}

// A draw reads its state and moves its position on, so two threads that share a state race.
RandomState& checked(RandomState* state, uintptr_t caller) {
  announce_access(&state->position, sizeof state->position, Access::write, caller);
  if (state->proof != kProof) {
    fail_here(cudaErrorLaunchFailure,
              {"uninitialized", site_at(caller).id,
               current_actor() + " uses a cuRAND state that curand_init has not set",
               "call curand_init(seed, id, 0, &state) for each thread's state before its first "
               "draw, and check that the kernel that does so covers every state"});
  }
  // This comes last, because the report of an unset read would not mention curand_init.
  announce_access(&state->subsequence, sizeof state->subsequence + sizeof state->seed, Access::read,
                  caller + 1);
  return *state;
}

// Fills each member of a vector type with a draw.
template <class Vector, class Draw>
Vector several(Sequence&& sequence, Draw draw) {
  using Element = decltype(Vector::x);
  std::array<Element, sizeof(Vector) / sizeof(Element)> elements;
  for (Element& element : elements) element = static_cast<Element>(std::invoke(draw, sequence));
  Vector result;
  std::memcpy(&result, elements.data(), sizeof result);
  return result;
}

auto log_normals(double mean, double deviation) {
  return [=](Sequence& sequence) { return sequence.log_normal(mean, deviation); };
}

}  // namespace
}  // namespace warpup_emu::random_numbers

using warpup_emu::RandomState;
namespace numbers = warpup_emu::random_numbers;

#define WARPUP_INIT(State, type)                                                \
  void curand_init(unsigned long long seed, unsigned long long subsequence,     \
                   unsigned long long offset, curandState##State* state) {      \
    numbers::initialize(state, type, seed, subsequence, offset, WARPUP_CALLER); \
  }
WARPUP_INIT(XORWOW, CURAND_RNG_PSEUDO_XORWOW)
WARPUP_INIT(MRG32k3a, CURAND_RNG_PSEUDO_MRG32K3A)
WARPUP_INIT(Philox4_32_10, CURAND_RNG_PSEUDO_PHILOX4_32_10)
#undef WARPUP_INIT

void skipahead(unsigned long long count, RandomState* state) {
  numbers::checked(state, WARPUP_CALLER).position += count;
}

void skipahead_sequence(unsigned long long subsequences, RandomState* state) {
  numbers::checked(state, WARPUP_CALLER).subsequence += subsequences;
}

void skipahead_subsequence(unsigned long long subsequences, curandStateMRG32k3a* state) {
  numbers::checked(state, WARPUP_CALLER).subsequence += subsequences;
}

#define WARPUP_SEQUENCE numbers::Sequence(numbers::checked(state, WARPUP_CALLER))

unsigned curand(RandomState* state) { return WARPUP_SEQUENCE.word(); }
float curand_uniform(RandomState* state) { return WARPUP_SEQUENCE.uniform(); }
double curand_uniform_double(RandomState* state) { return WARPUP_SEQUENCE.uniform_double(); }
float curand_normal(RandomState* state) { return static_cast<float>(WARPUP_SEQUENCE.normal()); }
double curand_normal_double(RandomState* state) { return WARPUP_SEQUENCE.normal(); }
unsigned curand_poisson(RandomState* state, double mean) { return WARPUP_SEQUENCE.poisson(mean); }

float curand_log_normal(RandomState* state, float mean, float deviation) {
  return static_cast<float>(WARPUP_SEQUENCE.log_normal(mean, deviation));
}

double curand_log_normal_double(RandomState* state, double mean, double deviation) {
  return WARPUP_SEQUENCE.log_normal(mean, deviation);
}

float2 curand_normal2(RandomState* state) {
  return numbers::several<float2>(WARPUP_SEQUENCE, &numbers::Sequence::normal);
}

double2 curand_normal2_double(RandomState* state) {
  return numbers::several<double2>(WARPUP_SEQUENCE, &numbers::Sequence::normal);
}

float2 curand_log_normal2(RandomState* state, float mean, float deviation) {
  return numbers::several<float2>(WARPUP_SEQUENCE, numbers::log_normals(mean, deviation));
}

double2 curand_log_normal2_double(RandomState* state, double mean, double deviation) {
  return numbers::several<double2>(WARPUP_SEQUENCE, numbers::log_normals(mean, deviation));
}

uint4 curand4(curandStatePhilox4_32_10* state) {
  return numbers::several<uint4>(WARPUP_SEQUENCE, &numbers::Sequence::word);
}

float4 curand_uniform4(curandStatePhilox4_32_10* state) {
  return numbers::several<float4>(WARPUP_SEQUENCE, &numbers::Sequence::uniform);
}

double2 curand_uniform2_double(curandStatePhilox4_32_10* state) {
  return numbers::several<double2>(WARPUP_SEQUENCE, &numbers::Sequence::uniform_double);
}

double4 curand_uniform4_double(curandStatePhilox4_32_10* state) {
  return numbers::several<double4>(WARPUP_SEQUENCE, &numbers::Sequence::uniform_double);
}

float4 curand_normal4(curandStatePhilox4_32_10* state) {
  return numbers::several<float4>(WARPUP_SEQUENCE, &numbers::Sequence::normal);
}

double4 curand_normal4_double(curandStatePhilox4_32_10* state) {
  return numbers::several<double4>(WARPUP_SEQUENCE, &numbers::Sequence::normal);
}

float4 curand_log_normal4(curandStatePhilox4_32_10* state, float mean, float deviation) {
  return numbers::several<float4>(WARPUP_SEQUENCE, numbers::log_normals(mean, deviation));
}

double4 curand_log_normal4_double(curandStatePhilox4_32_10* state, double mean, double deviation) {
  return numbers::several<double4>(WARPUP_SEQUENCE, numbers::log_normals(mean, deviation));
}

uint4 curand_poisson4(curandStatePhilox4_32_10* state, double mean) {
  return numbers::several<uint4>(
      WARPUP_SEQUENCE, [=](numbers::Sequence& sequence) { return sequence.poisson(mean); });
}

#undef WARPUP_SEQUENCE
