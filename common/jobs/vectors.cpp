#include "common/jobs/vectors.hpp"

#include "common/core/device.hpp"
#include "common/core/sampled_output.hpp"
#include "common/jobs/add_verifier.hpp"
#include "common/run/emulation.hpp"

namespace warpup {
namespace {

void fill_one(Buffer& buffer, uint64_t seed, uint64_t offset, float AddInputs::*which) {
  buffer.write([=](void* data, uint64_t first, size_t count) {
#pragma omp parallel for schedule(static) if (count > kWorthThreads)
    for (size_t i = 0; i < count; ++i)
      static_cast<float*>(data)[i] = add_inputs(seed, offset + first + i).*which;
  });
}

}  // namespace

void Vectors::fill(uint64_t seed, uint64_t first) {
  fill_one(a, seed, first, &AddInputs::a);
  fill_one(b, seed, first, &AddInputs::b);
}

Vectors& AddData::on(Place place) {
  std::optional<Vectors>& vectors = place == Place::cpu ? on_cpu : on_gpu;
  if (!vectors) vectors.emplace(place, made_for);
  return *vectors;
}

Vectors& AddData::in(const HostMemory& memory) {
  return elsewhere.try_emplace(memory.name, memory, made_for).first->second;
}

Outcome verify_add(const Vectors& work, const Vectors& home, uint64_t seed, uint64_t n) {
  if (!work.sum.guards_are_intact(n))
    return {Outcome::wrong, "memory just outside the output was overwritten"};
  if (emulation::is_sampling()) {
    return judge_sampled_output(home.sum, n, [seed](uint64_t index) {
      const AddInputs inputs = add_inputs(seed, index);
      return inputs.a + inputs.b;
    });
  }
  AddVerifier verifier(seed);
  home.sum.read(n, [&](void* data, uint64_t, size_t count) {
    verifier.take(static_cast<float*>(data), count);
  });
  return verifier.outcome();
}

const HostMemory& pinned_memory() {
  static const HostMemory memory = {"pinned", device::allocate_pinned, device::release_pinned};
  return memory;
}

const HostMemory& managed_memory() {
  static const HostMemory memory = {"managed", device::allocate_managed, device::release};
  return memory;
}

HostMemory your_memory(float* (*allocate_vector)(size_t), void (*free_vector)(float*)) {
  const auto allocate = [allocate_vector](size_t bytes) -> void* {
    float* vector = allocate_vector(bytes / sizeof(float));
    if (bytes > 0 && vector == nullptr)
      throw device::Failure("allocate_vector returns a null pointer");
    if (bytes > 0 && !device::is_host_memory(vector))
      throw device::Failure(
          "allocate_vector returns memory that is not the host's; cudaMallocHost gives that");
    return vector;
  };
  return {"yours", allocate,
          [free_vector](void* vector) { free_vector(static_cast<float*>(vector)); }};
}

}  // namespace warpup
