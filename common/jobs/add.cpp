#include "common/jobs/add.hpp"

#include <utility>

#include "common/core/device.hpp"
#include "common/jobs/vectors.hpp"

namespace warpup {
namespace {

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
    work_.add_with(add_, n_);
    if (copies) device::copy(home_.sum.as<float>(), work_.sum.as<float>(), n_ * sizeof(float));
  }

  Outcome verify() override { return verify_add(work_, home_, data_->made_for.seed, n_); }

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
  row.largest_unsampled_n = kLargeSize;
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
