// The three vectors of an add, in any kind of memory.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "common/core/buffer.hpp"
#include "common/core/inputs.hpp"
#include "common/jobs/add.hpp"

namespace warpup {

struct Vectors {
  // `where` is a Place or a HostMemory. Misalignments 1 to 3 shift all three alike; from 4 on, each
  // differently.
  template <class Where>
  Vectors(const Where& where, const Case& made_for)
      : a(where, {"a", "float", sizeof(float), made_for.n, made_for.misalignment % 4}),
        b(where, {"b", "float", sizeof(float), made_for.n,
                  (made_for.misalignment + made_for.misalignment / 4) % 4}),
        sum(where, {"sum", "float", sizeof(float), made_for.n,
                    (made_for.misalignment + made_for.misalignment / 4 * 2) % 4}) {
    fill(made_for.seed, 0);
  }

  // Gives a and b the inputs from element `first` on.
  void fill(uint64_t seed, uint64_t first);

  void add_with(const AddFunction& add, uint64_t n) const {
    add(a.as<float>(), b.as<float>(), sum.as<float>(), n);
  }

  Buffer a, b, sum;
};

struct AddData : SharedInputs {
  Vectors& on(Place place);
  Vectors& in(const HostMemory& memory);

  std::optional<Vectors> on_cpu, on_gpu;
  std::map<std::string, Vectors> elsewhere;
};

// Judges an add that wrote `work`'s sum, which has since been copied to `home` unless they are one.
Outcome verify_add(const Vectors& work, const Vectors& home, uint64_t seed, uint64_t n);

const HostMemory& pinned_memory();
const HostMemory& managed_memory();

// The memory of a student's allocate_vector and free_vector, which has to be the host's.
HostMemory your_memory(float* (*allocate_vector)(size_t), void (*free_vector)(float*));

}  // namespace warpup
