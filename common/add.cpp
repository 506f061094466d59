#include "common/add.hpp"

#include <utility>

#include "common/add_verifier.hpp"
#include "common/buffer.hpp"
#include "common/device.hpp"
#include "common/inputs.hpp"

namespace warpup {
namespace {

struct Vectors {
  // Misalignments 1 to 3 shift all three alike; from 4 on, each differently.
  Vectors(Place place, const Case& made_for)
      : a(place, {"a", "float", sizeof(float), made_for.n, made_for.misalignment % 4}),
        b(place, {"b", "float", sizeof(float), made_for.n,
                  (made_for.misalignment + made_for.misalignment / 4) % 4}),
        sum(place, {"sum", "float", sizeof(float), made_for.n,
                    (made_for.misalignment + made_for.misalignment / 4 * 2) % 4}) {
    fill(a, made_for.seed, &AddInputs::a);
    fill(b, made_for.seed, &AddInputs::b);
  }

  static void fill(Buffer& buffer, uint64_t seed, float AddInputs::*which) {
    buffer.write([=](void* data, uint64_t first, size_t count) {
#pragma omp parallel for schedule(static) if (count > kWorthThreads)
      for (size_t i = 0; i < count; ++i)
        static_cast<float*>(data)[i] = add_inputs(seed, first + i).*which;
    });
  }

  Buffer a, b, sum;
};

struct AddData : SharedInputs {
  Vectors& on(Place place) {
    std::optional<Vectors>& vectors = place == Place::cpu ? on_cpu : on_gpu;
    if (!vectors) vectors.emplace(place, made_for);
    return *vectors;
  }

  std::optional<Vectors> on_cpu, on_gpu;
};

class AddTrial : public Trial {
 public:
  AddTrial(AddFunction add, const Case& inputs, Place home, Place worked_on)
      : add_(std::move(add)),
        n_(inputs.n),
        data_(inputs_for<AddData>(inputs)),
        home_(data_->on(home)),
        work_(data_->on(worked_on)) {}

  void poison() override {
    home_.sum.poison(n_);
    if (&work_ != &home_) work_.sum.poison(n_);
  }

  void run() override {
    const bool copies = &work_ != &home_;
    if (copies) device::copy(work_.a.as<float>(), home_.a.as<float>(), n_ * sizeof(float));
    if (copies) device::copy(work_.b.as<float>(), home_.b.as<float>(), n_ * sizeof(float));
    add_(work_.a.as<float>(), work_.b.as<float>(), work_.sum.as<float>(), n_);
    if (copies) device::copy(home_.sum.as<float>(), work_.sum.as<float>(), n_ * sizeof(float));
  }

  Outcome verify() override {
    if (!work_.sum.guards_are_intact(n_))
      return {Outcome::wrong, "memory just outside the output was overwritten"};
    AddVerifier verifier(data_->made_for.seed);
    home_.sum.read(n_, [&](void* data, uint64_t, size_t count) {
      verifier.take(static_cast<float*>(data), count);
    });
    return verifier.outcome();
  }

 private:
  AddFunction add_;
  uint64_t n_;
  std::shared_ptr<AddData> data_;
  Vectors& home_;
  Vectors& work_;
};

Row add_row(std::string name, const AddFunction& add, Place place, Place home, Place worked_on) {
  Row row;
  row.name = std::move(name);
  row.table = "add";
  row.place = place;
  row.prepare = [=](const Case& inputs) {
    return std::make_unique<AddTrial>(add, inputs, home, worked_on);
  };
  row.arrays_moved = 3;
  row.host_arrays = home == Place::cpu ? 3 : 0;
  row.gpu_arrays = place == Place::gpu ? 3 : 0;
  if (place != home) row.remark = "with copies";
  return row;
}

}  // namespace

Row cpu_add(std::string name, const AddFunction& add) {
  return add_row(std::move(name), add, Place::cpu, Place::cpu, Place::cpu);
}

Row gpu_add(std::string name, const AddFunction& add) {
  return add_row(std::move(name), add, Place::gpu, Place::gpu, Place::gpu);
}

Row round_trip_add(std::string name, const AddFunction& add) {
  return add_row(std::move(name), add, Place::gpu, Place::cpu, Place::cpu);
}

Row gpu_add_with_copies(std::string name, const AddFunction& add) {
  return add_row(std::move(name), add, Place::gpu, Place::cpu, Place::gpu);
}

}  // namespace warpup
