#include "tools/bench/bench.hpp"

#include <algorithm>
#include <chrono>
#include <cstdio>

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "common/view/size.hpp"
#include "common/view/units.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tools/bench/shelf.hpp"
#include "tools/bench/steps.hpp"
#include "tools/bench/targets.hpp"
#include "tools/bench/timer_check.hpp"
#include "tools/inside/toolkit.hpp"
#include "tools/report/wording.hpp"

namespace warpup {
namespace bench {
namespace {

using Clock = std::chrono::steady_clock;

std::string time_since(Clock::time_point start) {
  return cat(std::chrono::round<std::chrono::seconds>(Clock::now() - start).count(), " s");
}

// What a program prints after `marker`, to the end of that line.
std::string ask(const std::vector<std::string>& command, const std::string& marker) {
  const Finished finished = run({command, {}, true, 20});
  const size_t at = finished.output.find(marker);
  if (!finished.succeeded() || at == std::string::npos) return "unknown";
  const std::string rest = finished.output.substr(at + marker.size());
  return rest.substr(0, rest.find('\n'));
}

// A tiny run says which machine this is, in the words of the results files.
report::Run probe_machine() {
  const StepResult result = run_step("06", {"--n", "1000"});
  if (!result.run) throw Refusal(kCannotRun, cat(program_of("06"), " did not run to its end."));
  return *result.run;
}

std::string describe(const report::Run& machine) {
  std::string lines =
      cat("- CPU: ", machine.cpu, ", ", counted(machine.cpu_threads, "thread"), "\n");
  if (machine.gpu.empty()) return "- GPU: none\n" + lines;
  return cat("- GPU: ", machine.gpu, ", peak ", three_digits(machine.peak_bytes_per_second / 1e9),
             " GB/s\n", "- Driver: ",
             ask({"nvidia-smi", "--query-gpu=driver_version", "--format=csv,noheader"}, ""), "\n",
             "- Toolkit: ", ask({inside::build_settings().nvcc, "--version"}, ", V"), "\n", lines);
}

class Benching {
 public:
  explicit Benching(const std::string& folder)
      : shelf_(folder),
        machine_(probe_machine()),
        prefix_(report::slug_of(has_gpu() ? machine_.gpu : machine_.cpu) + "-") {}

  bool has_gpu() const { return !machine_.gpu.empty(); }
  const report::Run& machine() const { return machine_; }
  int exit_code() const { return exit_code_; }

  void take(const Step& step, const std::vector<std::string>& arguments) {
    const Clock::time_point start = Clock::now();
    const std::string trouble =
        step.name == "timer" ? take_timer() : take_program(step.name, arguments);
    const std::string line = cat(report::joined({step.name, report::joined(arguments, " ")}, " "),
                                 ": ", time_since(start), trouble);
    print_line(wrap("  ", line));
    log_ += cat("- ", line, "\n");
  }

  // A bench of some steps leaves the summary of a whole one alone.
  void sum_up(const std::string& command, bool is_whole) {
    std::vector<Score> scores = scores_of(runs_);
    for (const Score& score : scores_of(timer_checks_)) scores.push_back(score);
    const std::string table = scores.empty() ? "" : table_of(scores) + "\n";
    print_line();
    if (!scores.empty())
      print_line(table +
                 wrap("",
                      "Each figure is a ratio within one run. The targets are set for a large card "
                      "and a server's CPU, so a miss is no fault of your machine's."));
    if (is_whole) {
      shelf_.put(prefix_ + "summary.md",
                 cat("# A bench of warpup ", WARPUP_VERSION, "\n\n- Command: `", command,
                     "`\n- Started: ", machine_.time, "\n- Took: ", time_since(start_),
                     ", once built\n", describe(machine_), "\n", table, "The steps:\n\n", log_));
    }
    if (!shelf_.earlier().empty())
      print_line(cat("The files that these replace are in ", shelf_.earlier(), "/."));
  }

 private:
  // These two return what went wrong, if anything.
  std::string take_program(const std::string& name, const std::vector<std::string>& arguments) {
    const StepResult result = run_step(name, arguments);
    if (result.run) {
      shelf_.put(cat(prefix_, name, ".json"), result.json);
      shelf_.put(cat(prefix_, name, ".txt"), result.printed);
      runs_[name] = *result.run;
    }
    if (result.exit_code == kPassed) return "";
    if (!result.run) {
      if (exit_code_ == kPassed) exit_code_ = kCannotRun;
      return ". It did not run to its end.";
    }
    exit_code_ = kWrong;
    return cat(". It did not pass; see ", prefix_, name, ".txt.");
  }

  // Many rented machines do not allow profiling, which is no fault of the bench.
  std::string take_timer() try {
    const TimerChecks found = check_timer(machine_.peak_bytes_per_second);
    timer_checks_ = found.checks;
    shelf_.put(prefix_ + "timer.txt", found.printed);
    return "";
  } catch (const Refusal& refusal) {
    return cat(". Left out: ", refusal.what());
  }

  Clock::time_point start_ = Clock::now();
  Shelf shelf_;
  report::Run machine_;
  std::string prefix_, log_;
  Runs runs_;
  std::vector<TimerCheck> timer_checks_;
  int exit_code_ = kPassed;
};

}  // namespace
}  // namespace bench

int run_bench(const BenchRequest& request) {
  const std::vector<bench::Step> steps = bench::choose_steps(request.steps);
  const uint64_t largest =
      request.largest_size.empty() ? kSweepEnd : parse_sweep_end(request.largest_size);
  bench::Benching benching(request.folder);
  const report::Run& machine = benching.machine();
  print_line(paint(
      color::kBold,
      cat("warpup bench, on ", benching.has_gpu() ? machine.gpu : machine.cpu + ", with no GPU")));

  std::vector<std::string> left_out;
  for (const bench::Step& step : steps) {
    if (step.needs_gpu && !benching.has_gpu()) {
      left_out.push_back(step.name);
    } else {
      benching.take(step, step.arguments(largest));
    }
  }
  if (left_out.size() == steps.size())
    throw Refusal(kCannotRun, cat("without a GPU there is nothing to time in ",
                                  report::listed(left_out), ". `make doctor` says more."));
  if (!left_out.empty())
    print_line(cat("  Left out, for want of a GPU: ", report::listed(left_out)));
  benching.sum_up(request.largest_size.empty()
                      ? "make bench"
                      : cat("make bench ARGS=\"--up-to ", short_size(largest), "\""),
                  request.steps.empty());
  print_line(cat("The results are in ", request.folder, "/. `make report` draws them."));
  return benching.exit_code();
}

}  // namespace warpup
