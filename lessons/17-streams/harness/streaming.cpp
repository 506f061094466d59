#include "lessons/17-streams/harness/streaming.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <utility>

#include "common/core/results.hpp"
#include "common/jobs/add_verifier.hpp"
#include "common/run/emulation.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

constexpr uint64_t kWindow = 100'000'000;
// Large enough to copy at full speed, and small enough that the last one's wait is short.
constexpr size_t kChunk = size_t{1} << 21;
constexpr size_t kSmallChunk = 256;  // so that the checks' small sizes have many

// Only one kind of memory is kept, as a window is most of what the program may use.
struct WindowData : SharedInputs {
  Vectors& in(const std::optional<HostMemory>& memory) {
    const std::string wanted = memory ? memory->name : "pageable";
    if (vectors && kind == wanted) return *vectors;
    vectors.reset();
    kind = wanted;
    first = 0;
    return memory ? vectors.emplace(*memory, made_for) : vectors.emplace(Place::cpu, made_for);
  }

  std::optional<Vectors> vectors;
  std::string kind;
  uint64_t first = 0;  // the element that the inputs start at
};

// What a row does with each window.
struct Stage {
  Pipeline pipeline;
  std::optional<HostMemory> memory;
  Place place = Place::gpu;
  AddFunction finish = {};  // untimed, for a row that does only a part of the job
};

// The emulator's sizes are chosen to be awkward, so the code has to get each of them whole.
uint64_t window_for(uint64_t n) { return emulation::is_watching() ? n : std::min(n, kWindow); }

Case first_window(Case inputs) {
  inputs.n = window_for(inputs.n);
  inputs.capacity = 0;
  return inputs;
}

class StreamTrial : public Trial {
 public:
  StreamTrial(Stage stage, const Case& inputs)
      : stage_(std::move(stage)),
        n_(inputs.n),
        small_chunk_(inputs.variant != 0 ? inputs.variant : kSmallChunk),
        adds_twice_(inputs.variant != 0),
        data_(inputs_for<WindowData>(first_window(inputs))),
        vectors_(data_->in(stage_.memory)) {}

  void poison() override { outcome_ = {}; }

  void run() override {
    constexpr uint64_t kMostSmallChunks = 400;
    stage_.pipeline.set_up(n_ <= kMostSmallChunks * kSmallChunk ? small_chunk_ : kChunk);
    pass();
    if (adds_twice_ && outcome_.kind == Outcome::right) {
      pass();
      if (outcome_.kind != Outcome::right)
        outcome_ = {Outcome::wrong, "in a second add after one set_up, " + outcome_.pattern};
    }
    stage_.pipeline.tear_down();
  }

  Timing time() override {
    stage_.pipeline.set_up(kChunk);
    if (n_ <= kWindow) pass();  // a warm-up, which a run of many windows can do without
    const Timing timing =
        n_ <= kWindow ? sample_within(0.15, [&] { return pass(); }) : summarize({pass()});
    if (stage_.place == Place::gpu)
      outcome_.figures["gpu_bytes_in_use"] = static_cast<double>(device::bytes_in_use());
    stage_.pipeline.tear_down();
    return timing;
  }

  Outcome verify() override { return outcome_; }

 private:
  // Adds and verifies all n elements, and returns the seconds that the adding took.
  double pass() {
    AddVerifier verifier(data_->made_for.seed);
    double seconds = 0;
    uint64_t first = 0;
    do {
      const uint64_t count = window_for(n_ - first);
      if (std::exchange(data_->first, first) != first) vectors_.fill(data_->made_for.seed, first);
      vectors_.sum.poison(count);
      seconds += add_window(count);
      if (!vectors_.sum.guards_are_intact(count))
        fail({Outcome::wrong, "memory just outside the output was overwritten"});
      vectors_.sum.read(count, [&](void* data, uint64_t, size_t piece) {
        verifier.take(static_cast<float*>(data), piece);
      });
    } while ((first += window_for(n_)) < n_);
    fail(verifier.outcome());
    return seconds;
  }

  double add_window(uint64_t count) {
    const double start = seconds_now();
    vectors_.add_with(stage_.pipeline.add, count);
    if (emulation::has_unfinished_work())
      fail({Outcome::wrong,
            "add returns while the GPU may still be writing the sum; wait for every stream first"});
    if (stage_.place == Place::gpu) device::wait();
    const double seconds = seconds_now() - start;
    if (stage_.finish) vectors_.add_with(stage_.finish, count);
    return seconds;
  }

  // Keeps the first failure.
  void fail(const Outcome& outcome) {
    if (outcome_.kind == Outcome::right) outcome_ = outcome;
  }

  Stage stage_;
  uint64_t n_;
  size_t small_chunk_;
  bool adds_twice_;
  std::shared_ptr<WindowData> data_;
  Vectors& vectors_;
  Outcome outcome_;
};

Row row_of(std::string name, const Stage& stage) {
  Row row = stage.place == Place::gpu ? round_trip_add(std::move(name), {})
                                      : cpu_add(std::move(name), {});
  row.prepare = [=](const Case& inputs) { return std::make_unique<StreamTrial>(stage, inputs); };
  row.window = kWindow;
  row.largest_unsampled_n = UINT64_MAX;  // a block that is left out would leave an old chunk's sum
  row.times_itself = true;
  row.has_peak = false;
  row.gpu_arrays = 0;
  row.own_cases = {{1025}, {0}, {1}, {255}, {256}, {257}, {512}, {768}, {4099}, {10'007}, {20'011}};
  for (const int chunk : {700, 101}) {  // in case the code takes the usual one for granted
    Case& inputs = row.own_cases.emplace_back(Case{3001});
    inputs.variant = chunk;
  }
  row.name_variant = [](int chunk) { return cat("in chunks of ", chunk, ", added twice"); };
  return row;
}

// Makes an add's copies in a few large pieces, with no kernel between them and nothing to wait for.
class BareCopies {
 public:
  explicit BareCopies(Copies copies) : downloads_(copies == Copies::both_ways) {}

  void set_up() {
    for (auto& buffer : on_gpu_)
      buffer.emplace(Place::gpu, Buffer::Layout{"piece", "float", sizeof(float), kPiece})
          .poison(kPiece);
  }

  void copy(const float* a, const float* b, float* sum, size_t n) {
    for (size_t first = 0; first < n; first += kPiece) {
      const size_t bytes = std::min(kPiece, n - first) * sizeof(float);
      device::queue_copy(on_gpu(0), a + first, bytes, true);
      if (downloads_) device::queue_copy(sum + first, on_gpu(2), bytes, false);
      device::queue_copy(on_gpu(1), b + first, bytes, true);
    }
    device::wait();
  }

  // Verifies the copying, by making the sum from what it uploads.
  void finish(const AddFunction& add, const float* a, const float* b, float* sum, size_t n) {
    for (size_t first = 0; first < n; first += kPiece) {
      const size_t count = std::min(kPiece, n - first);
      copy(a + first, b + first, sum + first, count);
      add(on_gpu(0), on_gpu(1), on_gpu(2), count);
      if (downloads_) {
        copy(a + first, b + first, sum + first, count);
      } else {
        device::copy(sum + first, on_gpu(2), count * sizeof(float));
      }
    }
  }

  void tear_down() {
    for (auto& buffer : on_gpu_) buffer.reset();
  }

 private:
  static constexpr size_t kPiece = kWindow / 5;

  float* on_gpu(size_t which) const { return on_gpu_.at(which).value().as<float>(); }

  bool downloads_;
  std::array<std::optional<Buffer>, 3> on_gpu_;
};

}  // namespace

Row streamed_add(std::string name, const Pipeline& pipeline, const HostMemory& memory) {
  return row_of(std::move(name), {pipeline, memory});
}

Row bare_copies(std::string name, Copies copies, const AddFunction& add) {
  Row row = row_of(std::move(name), {});
  row.prepare = [=](const Case& inputs) {
    const auto bare = std::make_shared<BareCopies>(copies);
    const Pipeline pipeline = {[bare](size_t) { bare->set_up(); },
                               [bare](auto... vectors) { bare->copy(vectors...); },
                               [bare] { bare->tear_down(); }};
    const auto finish = [bare, add](auto... vectors) { bare->finish(add, vectors...); };
    return std::make_unique<StreamTrial>(Stage{pipeline, pinned_memory(), Place::gpu, finish},
                                         inputs);
  };
  row.arrays_moved = copies == Copies::both_ways ? 3 : 2;
  row.largest_n = kWindow;
  row.remark = "no kernel";
  row.needs_real_gpu = true;
  return row;
}

Row streamed_cpu_add(std::string name, const AddFunction& add) {
  Row row = row_of(std::move(name), {{[](size_t) {}, add, [] {}}, std::nullopt, Place::cpu});
  row.largest_n = kWindow;
  return row;
}

Goal memory_does_not_grow() {
  return {"use the same amount of GPU memory for any n", [](const Evidence& run) {
            const Evidence& half =
                *std::max_element(run.others.begin(), run.others.end(),
                                  [](const Evidence& a, const Evidence& b) { return a.n < b.n; });
            const auto held = [](const Evidence& one) {
              return cat(counted(one.counters.most_bytes_held, "byte"),
                         " for n = ", with_commas(one.n));
            };
            return Judgment{!run.counters.launches.empty() &&
                                run.counters.most_bytes_held <= half.counters.most_bytes_held,
                            held(half) + ", " + held(run)};
          }};
}

Goal copies_overlap_kernels() {
  return {"let one chunk's copies run beside another's kernel", [](const Evidence& run) {
            const uint64_t launches = run.counters.launches.size();
            return Judgment{
                launches > 1 && run.counters.overlaps >= launches / 2,
                cat(with_commas(run.counters.overlaps), " of ",
                    launches + run.counters.transfers.size(), " copies and launches can")};
          }};
}

Conclusion footprint_of(const std::string& row) {
  return [row](const Results& results) -> std::string {
    constexpr double kDiskBytesPerSecond = 2e9;
    const Measurement* run = results.timed(row);
    // Until the goals are met, the row may have held more memory than was left to see afterwards.
    if (run == nullptr || results.verdict != Verdict::passed) return "";
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    double on_gpu = 0;
    for (const Measurement& other : results.measurements) {
      const auto bytes = other.outcome.figures.find("gpu_bytes_in_use");
      if (bytes != other.outcome.figures.end()) on_gpu = std::max(on_gpu, bytes->second);
    }
    const double from_disk = run->bytes() / kDiskBytesPerSecond;
    return cat("The vectors were ", memory_size(run->bytes()), ". This program took at most ",
               memory_size(static_cast<double>(usage.ru_maxrss) * 1024),
               " of host memory, and the GPU had at most ", memory_size(on_gpu),
               " in use, CUDA's own included.\n",
               "Making and checking the data is not in the times. Were it on a disk of 2 GB/s, "
               "reading and writing it would take ",
               duration(from_disk), ", which is ",
               three_digits(from_disk * run->elements_per_second() / run->elements()),
               "× the time of \"", row, "\".\n");
  };
}

}  // namespace warpup
