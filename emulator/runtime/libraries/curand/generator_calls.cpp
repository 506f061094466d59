// cuRAND's calls for the host. A generator fills a buffer on the GPU in its stream's order, and one
// from curandCreateGeneratorHost fills the host's memory at once.

#include <memory>

#include "emulator/runtime/hooks/host_heap.hpp"
#include "emulator/runtime/libraries/curand/sequence.hpp"
#include "emulator/runtime/libraries/handles.hpp"
#include "emulator/runtime/libraries/operands.hpp"
#include "emulator/runtime/report/describe.hpp"

struct curandGenerator_st {
  curandRngType_t type = CURAND_RNG_PSEUDO_DEFAULT;
  bool is_for_host = false;
  uint64_t seed = 0, offset = 0;
  cudaStream_t stream = nullptr;
  // Queued work shares this, so each launch of a graph gets new numbers. A new seed or offset
  // replaces it, which leaves that work as it was.
  std::shared_ptr<warpup_emu::RandomState> state = {};

  void restart() {
    state = std::make_shared<warpup_emu::RandomState>(
        warpup_emu::RandomState{offset, 0, warpup_emu::random_numbers::key_for(type, seed), 0});
  }
};

namespace warpup_emu::random_numbers {
namespace {

using Generator = curandGenerator_st;

curandStatus_t refuse(const ApiCall& call, curandStatus_t status, const char* kind,
                      const std::string& what, const char* help) {
  run_queued_work();  // so that earlier faults are reported first
  report({kind, call.site(), call.name() + what, help});
  return status;
}

// Does `action` if the handle is a live generator.
curandStatus_t with_generator(
    const ApiCall& call, Generator* generator, const std::function<void()>& action = [] {}) {
  if (!the<Handles<Generator>>().has(generator)) {
    return refuse(call, CURAND_STATUS_NOT_INITIALIZED, "use-after-free",
                  " is given a generator that was destroyed or never created",
                  "create the generator with curandCreateGenerator before its first use, and "
                  "destroy it after its last");
  }
  action();
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t create(const ApiCall& call, Generator** result, curandRngType_t type,
                      bool is_for_host) {
  if (type >= CURAND_RNG_QUASI_DEFAULT && type <= CURAND_RNG_QUASI_SCRAMBLED_SOBOL64) {
    run_queued_work();
    report_and_exit(unsupported_fault(call.site(), "cuRAND's quasirandom generators"));
  }
  if (type < CURAND_RNG_PSEUDO_DEFAULT || type > CURAND_RNG_PSEUDO_PHILOX4_32_10) {
    return refuse(call, CURAND_STATUS_TYPE_ERROR, "bad-argument",
                  cat(" is given ", int{type}, ", which is not a kind of generator"),
                  "pass CURAND_RNG_PSEUDO_DEFAULT, and set the seed with "
                  "curandSetPseudoRandomGeneratorSeed");
  }
  *result = the<Handles<Generator>>().add({type, is_for_host});
  (*result)->restart();
  return CURAND_STATUS_SUCCESS;
}

// NVIDIA's library crashes, or overwrites other memory, in each of these cases.
void check_host_output(const ApiCall& call, const Operand& output, uintptr_t caller) {
  const uintptr_t address = address_of(output.pointer);
  const Region* region = region_at(address);
  if (region != nullptr && !region->is_visible_to_host()) {
    report_and_exit({"device-pointer-on-host", call.site(),
                     cat(call.name(), " writes ", describe_region(*region),
                         ", which is in the GPU's memory, but its generator runs on the host"),
                     "create the generator with curandCreateGenerator, and not with "
                     "curandCreateGeneratorHost",
                     region_notes(*region)});
  }
  const size_t bytes = output.columns * output.element_bytes;
  if (const auto block = heap_block_at(address); block && !block->contains(address, bytes)) {
    report_and_exit({"out-of-bounds", call.site(),
                     cat(call.name(), " writes ", counted(bytes, "byte"),
                         ", but its output has room for ", with_commas(block->end() - address)),
                     "this call counts numbers, while malloc counts bytes; check both"});
  }
  announce_access(output.pointer, bytes, Access::write, caller);
}

// One call that fills a buffer.
struct Fill {
  Fill(const char* name, uintptr_t from, Generator* given)
      : call(name, from), caller(from), generator(given), status(with_generator(call, given)) {}

  template <class T, class Draw>
  curandStatus_t with(T* pointer, size_t count, Draw draw) const {
    if (status != CURAND_STATUS_SUCCESS || count == 0) return status;
    const Operand output =
        Operand::vector("output", pointer, sizeof(T), std::min<size_t>(count, INT64_MAX));
    const auto write = [=, state = generator->state] {
      Sequence sequence(*state);
      for (size_t i = 0; i < count; ++i) pointer[i] = static_cast<T>(std::invoke(draw, sequence));
    };
    if (generator->is_for_host) {
      check_host_output(call, output, caller);
      write();
      return status;
    }
    if (call.device_has_failed()) return CURAND_STATUS_PREEXISTING_FAILURE;
    const bool is_queued = queue_call(call, generator->stream, [=](RunningCall& work) {
      if (work.writes(output)) write();
    });
    return is_queued ? status : CURAND_STATUS_LAUNCH_FAILURE;
  }

  template <class T>
  curandStatus_t with_normals(T* pointer, size_t count, double mean, double deviation,
                              bool is_logarithmic) const {
    if (status != CURAND_STATUS_SUCCESS) return status;
    // XORWOW, which is the default, and MRG32k3a need pairs.
    if (count % 2 != 0 && generator->type <= CURAND_RNG_PSEUDO_MRG32K3A) {
      return refuse(
          call, CURAND_STATUS_LENGTH_NOT_MULTIPLE, "bad-argument",
          cat(" is asked for ", counted(count, "number"), ", which is an odd count"),
          "this generator makes normal numbers in pairs; round the count and the buffer's "
          "size up to an even number");
    }
    return with(pointer, count, [=](Sequence& sequence) {
      return is_logarithmic ? sequence.log_normal(mean, deviation)
                            : mean + deviation * sequence.normal();
    });
  }

  ApiCall call;
  uintptr_t caller;
  Generator* generator;
  curandStatus_t status;
};

}  // namespace
}  // namespace warpup_emu::random_numbers

using namespace warpup_emu;

curandStatus_t curandCreateGenerator(curandGenerator_t* generator, curandRngType_t type) {
  return random_numbers::create(WARPUP_API_CALL, generator, type, false);
}

curandStatus_t curandCreateGeneratorHost(curandGenerator_t* generator, curandRngType_t type) {
  return random_numbers::create(WARPUP_API_CALL, generator, type, true);
}

// NVIDIA's library frees the generator's memory on the GPU, and like any cudaFree that waits.
curandStatus_t curandDestroyGenerator(curandGenerator_t generator) {
  if (generator == nullptr) return CURAND_STATUS_NOT_INITIALIZED;
  return random_numbers::with_generator(WARPUP_API_CALL, generator, [&] {
    if (!generator->is_for_host) wait_for_device();
    the<Handles<curandGenerator_st>>().remove(generator);
  });
}

curandStatus_t curandGetVersion(int* version) {
  *version = 10400;
  return CURAND_STATUS_SUCCESS;
}

curandStatus_t curandSetStream(curandGenerator_t generator, cudaStream_t stream) {
  return random_numbers::with_generator(WARPUP_API_CALL, generator,
                                        [&] { generator->stream = stream; });
}

curandStatus_t curandSetPseudoRandomGeneratorSeed(curandGenerator_t generator,
                                                  unsigned long long seed) {
  return random_numbers::with_generator(WARPUP_API_CALL, generator, [&] {
    generator->seed = seed;
    generator->restart();
  });
}

curandStatus_t curandSetGeneratorOffset(curandGenerator_t generator, unsigned long long offset) {
  return random_numbers::with_generator(WARPUP_API_CALL, generator, [&] {
    generator->offset = offset;
    generator->restart();
  });
}

// The emulator has one order, and no seeds to prepare.
curandStatus_t curandSetGeneratorOrdering(curandGenerator_t generator, curandOrdering_t) {
  return random_numbers::with_generator(WARPUP_API_CALL, generator, [&] { generator->restart(); });
}

curandStatus_t curandGenerateSeeds(curandGenerator_t generator) {
  return random_numbers::with_generator(WARPUP_API_CALL, generator);
}

#define WARPUP_FILL random_numbers::Fill(__func__, WARPUP_CALLER, generator)

curandStatus_t curandGenerate(curandGenerator_t generator, unsigned* output, size_t count) {
  return WARPUP_FILL.with(output, count, &random_numbers::Sequence::word);
}

curandStatus_t curandGenerateUniform(curandGenerator_t generator, float* output, size_t count) {
  return WARPUP_FILL.with(output, count, &random_numbers::Sequence::uniform);
}

curandStatus_t curandGenerateUniformDouble(curandGenerator_t generator, double* output,
                                           size_t count) {
  return WARPUP_FILL.with(output, count, &random_numbers::Sequence::uniform_double);
}

curandStatus_t curandGenerateNormal(curandGenerator_t generator, float* output, size_t count,
                                    float mean, float deviation) {
  return WARPUP_FILL.with_normals(output, count, mean, deviation, false);
}

curandStatus_t curandGenerateNormalDouble(curandGenerator_t generator, double* output, size_t count,
                                          double mean, double deviation) {
  return WARPUP_FILL.with_normals(output, count, mean, deviation, false);
}

curandStatus_t curandGenerateLogNormal(curandGenerator_t generator, float* output, size_t count,
                                       float mean, float deviation) {
  return WARPUP_FILL.with_normals(output, count, mean, deviation, true);
}

curandStatus_t curandGenerateLogNormalDouble(curandGenerator_t generator, double* output,
                                             size_t count, double mean, double deviation) {
  return WARPUP_FILL.with_normals(output, count, mean, deviation, true);
}

curandStatus_t curandGeneratePoisson(curandGenerator_t generator, unsigned* output, size_t count,
                                     double mean) {
  const auto fill = WARPUP_FILL;
  if (!(mean > 0)) {
    return random_numbers::refuse(fill.call, CURAND_STATUS_OUT_OF_RANGE, "bad-argument",
                                  cat("'s mean is ", mean),
                                  "the mean of a Poisson distribution must be above 0");
  }
  return fill.with(output, count,
                   [=](random_numbers::Sequence& sequence) { return sequence.poisson(mean); });
}

#undef WARPUP_FILL
