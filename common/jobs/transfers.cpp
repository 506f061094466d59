#include "common/jobs/transfers.hpp"

#include <utility>

#include "common/core/device.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

class TripTrial : public Trial {
 public:
  TripTrial(AddFunction add, const std::optional<HostMemory>& memory, Part timed,
            const Case& inputs)
      : add_(std::move(add)),
        first_(timed == Part::all ? Part::upload : timed),
        last_(timed == Part::all ? Part::download : timed),
        n_(inputs.n),
        data_(inputs_for<AddData>(inputs)),
        home_(memory ? data_->in(*memory) : data_->on(Place::cpu)),
        work_(data_->on(Place::gpu)) {}

  void poison() override {
    // The inputs too, or an upload that did nothing would pass.
    for (const Buffer* input : {&work_.a, &work_.b})
      device::fill(input->as<float>(), kPoison, n_ * sizeof(float));
    work_.sum.poison(n_);
    home_.sum.poison(n_);
    do_parts([&](Part part) { return part < first_; });
  }

  void run() override {
    do_parts([&](Part part) { return part >= first_ && part <= last_; });
  }

  Outcome verify() override {
    do_parts([&](Part part) { return part > last_; });
    return verify_add(work_, home_, data_->made_for.seed, n_);
  }

 private:
  template <class Choice>
  void do_parts(Choice is_chosen) {
    const size_t bytes = n_ * sizeof(float);
    if (is_chosen(Part::upload)) {
      device::copy(work_.a.as<float>(), home_.a.as<float>(), bytes);
      device::copy(work_.b.as<float>(), home_.b.as<float>(), bytes);
    }
    if (is_chosen(Part::kernel)) work_.add_with(add_, n_);
    if (is_chosen(Part::download))
      device::copy(home_.sum.as<float>(), work_.sum.as<float>(), bytes);
  }

  AddFunction add_;
  Part first_, last_;
  uint64_t n_;
  std::shared_ptr<AddData> data_;
  Vectors& home_;
  Vectors& work_;
};

// The memory's own `allocate` throws if what it got is unfit.
class AllocationTrial : public Trial {
 public:
  AllocationTrial(HostMemory memory, uint64_t n) : memory_(std::move(memory)), n_(n) {}

  void poison() override {}
  void run() override { memory_.release(memory_.allocate(n_ * sizeof(float))); }
  Outcome verify() override { return {}; }

  Timing time() override {
    return sample_within(0.2, [&] {
      const double start = seconds_now();
      run();
      return seconds_now() - start;
    });
  }

 private:
  HostMemory memory_;
  uint64_t n_;
};

// The kernel works on the host's own pointers. There is a `read_pages` if their pages can migrate.
class InPlaceTrial : public Trial {
 public:
  InPlaceTrial(AddFunction add, const HostMemory& memory, ReadPages read_pages, Place start,
               const Case& inputs)
      : add_(std::move(add)),
        read_pages_(std::move(read_pages)),
        comes_home_(read_pages_ && start == Place::cpu),
        starts_on_gpu_(start == Place::gpu),
        n_(inputs.n),
        data_(inputs_for<AddData>(inputs)),
        vectors_(data_->in(memory)) {}

  void poison() override {
    vectors_.sum.poison(n_);
    rewind();
    if (!starts_on_gpu_) return;
    run();
    device::fill(vectors_.sum.as<float>(), kPoison, n_ * sizeof(float));
    device::wait();
  }

  void rewind() override {
    if (!comes_home_) return;
    for (const Buffer* vector : {&vectors_.a, &vectors_.b, &vectors_.sum})
      read_pages_(vector->as<float>(), n_);
  }

  void run() override {
    vectors_.add_with(add_, n_);
    if (!comes_home_) return;
    device::wait();
    read_pages_(vectors_.sum.as<float>(), n_);
  }

  Outcome verify() override { return verify_add(vectors_, vectors_, data_->made_for.seed, n_); }

 private:
  AddFunction add_;
  ReadPages read_pages_;
  bool comes_home_, starts_on_gpu_;
  uint64_t n_;
  std::shared_ptr<AddData> data_;
  Vectors& vectors_;
};

// The rows of a table share their vectors, and each kind of memory has its own three.
constexpr int kArraysOfTwoKinds = 6, kArraysOfThreeKinds = 9;

}  // namespace

Row trip(std::string name, const AddFunction& add, const std::optional<HostMemory>& memory,
         Part timed) {
  Row row = timed == Part::kernel ? gpu_add(std::move(name), add)
                                  : gpu_add_with_copies(std::move(name), add);
  row.prepare = [=](const Case& inputs) {
    return std::make_unique<TripTrial>(add, memory, timed, inputs);
  };
  if (memory) row.host_arrays = kArraysOfTwoKinds;
  row.has_peak = row.is_timed_without_copies = timed == Part::kernel;
  row.arrays_moved = timed == Part::upload ? 2 : timed == Part::download ? 1 : 3;
  if (timed != Part::all) {
    row.table = "the parts of a round trip";
    row.remark = "";
    row.needs_real_gpu = true;  // the whole trip is checked, and these are the same steps
  }
  return row;
}

Row allocation(std::string name, const HostMemory& memory) {
  Row row = trip(std::move(name), {}, memory);
  row.arrays_moved = 0;
  row.remark = "";
  row.prepare = [=](const Case& inputs) {
    return std::make_unique<AllocationTrial>(memory, inputs.n);
  };
  row.table = "allocating and freeing one vector";
  row.host_arrays = kArraysOfTwoKinds + 1;
  row.times_itself = row.is_timed_without_copies = true;
  return row;
}

Row mapped_add(std::string name, const AddFunction& add) {
  Row row = trip(std::move(name), add, pinned_memory());
  row.prepare = [=](const Case& inputs) {
    return std::make_unique<InPlaceTrial>(add, pinned_memory(), nullptr, Place::cpu, inputs);
  };
  row.remark = "from host to host";
  return row;
}

Row managed_add(std::string name, const AddFunction& add, const ReadPages& read_pages,
                Place start) {
  Row row = gpu_add(std::move(name), add);
  row.prepare = [=](const Case& inputs) {
    return std::make_unique<InPlaceTrial>(add, managed_memory(), read_pages, start, inputs);
  };
  row.leaves_half_the_gpu = true;
  row.has_peak = start == Place::gpu;
  row.host_arrays = start == Place::cpu ? kArraysOfThreeKinds : 0;
  row.remark = start == Place::cpu ? "from host to host" : "stays on the GPU";
  return row;
}

Goal copies_are_pinned() {
  return {"copy from and to pinned memory", [](const Evidence& run) {
            uint64_t pinned = 0, all = 0;
            for (const warpup_emu::Transfer& transfer : run.counters.transfers) {
              all += transfer.bytes;
              pinned += transfer.is_pinned ? transfer.bytes : 0;
            }
            return Judgment{all > 0 && pinned == all,
                            cat(with_commas(pinned), " of ", counted(all, "byte"))};
          }};
}

Goal all_is_freed(const std::string& text) {
  return {text, [](const Evidence& run) {
            const auto& counted_calls = run.counters;
            return Judgment{
                counted_calls.frees == counted_calls.allocations,
                cat(counted_calls.frees, " of ", counted(counted_calls.allocations, "buffer"))};
          }};
}

}  // namespace warpup
