#include "lessons/13-launch-tuning/harness/launches.hpp"

#include <cmath>
#include <numeric>
#include <utility>

#include "common/core/device.hpp"
#include "common/view/units.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

constexpr int kLargestBlock = 1024;
// One block is too slow for more partial sums than this, so another launch goes in between.
constexpr uint64_t kMostForOneBlock = 32768;
constexpr int kBlocksInBetween = 1024;

template <class T>
SumOnGpu<T> in_place(const SumBlocks<T>& first, const SumBlocks<TotalOf<T>>& later, Launch launch) {
  return [=](const T* values, size_t n, TotalOf<T>* partial_sums, TotalOf<T>* result) {
    uint64_t count = launch.blocks_for(n);
    first(values, n, partial_sums, static_cast<int>(count), launch.threads);
    if (count > kMostForOneBlock) {
      later(partial_sums, count, partial_sums + count, kBlocksInBetween, 256);
      partial_sums += std::exchange(count, kBlocksInBetween);
    }
    later(partial_sums, count, result, 1, kLargestBlock);
  };
}

template <class T>
SumToHost<T> by_memcpy(const SumBlocks<T>& first, Launch launch) {
  using Total = TotalOf<T>;
  return
      [=, on_host = std::vector<Total>()](const T* values, size_t n, Total* partial_sums) mutable {
        on_host.resize(launch.blocks_for(n));
        first(values, n, partial_sums, static_cast<int>(on_host.size()), launch.threads);
        device::copy(on_host.data(), partial_sums, on_host.size() * sizeof(Total));
        // Millions of floats would stick, as in lesson 10.
        using Wide = std::conditional_t<std::is_integral_v<T>, long long, double>;
        return static_cast<Total>(std::reduce(on_host.begin(), on_host.end(), Wide{0}));
      };
}

Row row_for(const BlockSummers& sum, Launch launch, Finish finish, uint64_t n) {
  const size_t room = launch.blocks_for(n) + kBlocksInBetween;
  if (finish == Finish::memcpy) {
    return gpu_sum_to_host("",
                           {by_memcpy(sum.for_float, launch), by_memcpy(sum.for_double, launch),
                            by_memcpy(sum.for_int, launch)},
                           ResultOn::host, room);
  }
  return gpu_sum("",
                 {in_place(sum.for_float, sum.for_float, launch),
                  in_place(sum.for_double, sum.for_double, launch),
                  in_place(sum.for_int, sum.for_sums_of_ints, launch)},
                 ResultOn::gpu, room);
}

// Adds the launch to what a sum's trial finds.
class LaunchTrial : public Trial {
 public:
  LaunchTrial(const BlockSummers& sum_blocks, Launch launch, Finish finish, const Case& inputs)
      : sum_(row_for(sum_blocks, launch, finish, inputs.n).prepare(inputs)),
        launch_(launch),
        n_(inputs.n) {}

  void poison() override { sum_->poison(); }
  void run() override { sum_->run(); }

  Outcome verify() override {
    Outcome outcome = sum_->verify();
    outcome.figures = {{"blocks", launch_.blocks_for(n_)}, {"threads", launch_.threads}};
    outcome.figures[launch_.block_limit > 0 ? "block_limit" : "duty"] =
        launch_.block_limit > 0 ? launch_.block_limit : launch_.duty;
    return outcome;
  }

 private:
  std::unique_ptr<Trial> sum_;
  Launch launch_;
  uint64_t n_;
};

Row cell(const BlockSummers& sum_blocks, Launch launch, Finish finish, const Options& options) {
  const std::string grid = launch.block_limit > 0 ? "up to " + counted(launch.block_limit, "block")
                                                  : cat("duty ", launch.duty);
  Row row = launched_sum(cat(finish == Finish::memcpy ? "memcpy, " : "in place, ", grid, ", ",
                             counted(launch.threads, "thread")),
                         sum_blocks, launch, finish);
  row.parameters["memcpy"] = finish == Finish::memcpy ? 1 : 0;
  row.is_quick = true;
  row.types.assign(1, options.type.value_or(Type::float32));
  if (options.sweep && !options.type) row.types.push_back(Type::float64);
  if (options.sweep) row.smallest_n = 1'000'000;
  return row.yours().unlisted();
}

}  // namespace

Row launched_sum(std::string name, const BlockSummers& sum_blocks, Launch launch, Finish finish) {
  Row row = row_for(sum_blocks, launch, finish, 0);
  row.name = std::move(name);
  row.prepare = [=](const Case& inputs) {
    return std::make_unique<LaunchTrial>(sum_blocks, launch, finish, inputs);
  };
  return row;
}

Row chosen_sum(std::string name, const BlockSummers& sum_blocks,
               const ChooseLaunch& choose_launch) {
  Row row = launched_sum(std::move(name), sum_blocks, {1, 1});
  row.prepare = [=](const Case& inputs) {
    int blocks = 0, threads = 0;
    choose_launch(blocks, threads);
    if (blocks < 1 || threads < 1 || threads > kLargestBlock)
      throw device::Failure(
          cat("choose_launch asks for ", blocks, " blocks of ", threads,
              " threads; a launch needs at least one block, of 1 to 1,024 threads"));
    return std::make_unique<LaunchTrial>(sum_blocks, Launch{blocks, threads}, Finish::in_place,
                                         inputs);
  };
  return row;
}

std::vector<Row> grid_of_launches(const BlockSummers& sum_blocks, const Options& options) {
  std::vector<Row> rows;
  for (const Finish finish : {Finish::in_place, Finish::memcpy}) {
    for (int threads = 32; threads <= kLargestBlock; threads *= 2) {
      for (int limit = 1024; limit <= 32768; limit *= 2)
        rows.push_back(cell(sum_blocks, {limit, threads}, finish, options));
      if (!options.sweep) continue;
      for (const int duty : {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64})
        rows.push_back(cell(sum_blocks, {0, threads, duty}, finish, options));
    }
    if (!options.sweep) break;
  }
  return rows;
}

Filling filling_of(int blocks, int threads, const warpup_emu::Card& card) {
  const int places_taken = (threads + 31) / 32 * 32;  // whole warps
  const double at_once =
      card.multiprocessors *
      std::min(card.threads_per_multiprocessor / places_taken, card.blocks_per_multiprocessor);
  const double waves = blocks / at_once;
  return {waves, 1.0 * blocks * threads /
                     (std::ceil(waves) * card.multiprocessors * card.threads_per_multiprocessor)};
}

Goal the_launch_fills(const warpup_emu::Card& card) {
  constexpr double kLeastOccupancy = 0.75;
  constexpr int kMostWaves = 16;
  const auto judge = [card](const Evidence& run) {
    const auto blocks = static_cast<int>(run.outcome.figures.at("block_limit"));
    const auto threads = static_cast<int>(run.outcome.figures.at("threads"));
    const Filling filling = filling_of(blocks, threads, card);
    return Judgment{filling.occupancy >= kLeastOccupancy && filling.waves <= kMostWaves,
                    cat(counted(blocks, "block"), " of ", counted(threads, "thread"), " keep it ",
                        percent(filling.occupancy), " full, in ",
                        counted(static_cast<uint64_t>(std::ceil(filling.waves)), "wave"))};
  };
  return {cat("keep a card with ", card.multiprocessors, " multiprocessors of ",
              with_commas(card.threads_per_multiprocessor), " threads at least ",
              percent(kLeastOccupancy), " full, in at most ", kMostWaves, " waves"),
          judge};
}

}  // namespace warpup
