#include "common/run/on_emulator/watching.hpp"

#include <fcntl.h>
#include <omp.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <climits>
#include <csignal>
#include <cstdio>
#include <new>

#include "common/run/device.hpp"
#include "common/run/emulation.hpp"
#include "common/run/verification.hpp"
#include "support/text.hpp"

namespace warpup::emulation {
namespace {

// Goals need the counts. This comes before main(), because it also sets how much memory there is.
[[maybe_unused]] const bool keeps_counts = (warpup_emu::keep_counts(), true);

bool watching = false;
bool has_error = false;

[[noreturn]] void end_copy(int pipe, const Finding& finding) {
  const std::string answer = static_cast<char>(finding.kind) + finding.text;
  _exit(write(pipe, answer.data(), answer.size()) > 0 ? 0 : 1);
}

[[noreturn]] void be_the_copy(int pipe, const std::function<Finding()>& experiment) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  omp_set_num_threads(1);  // OpenMP's other threads are not copied
  discard_printed_output();
  warpup_emu::set_report_sink([pipe](const warpup_emu::Report& report) {
    if (!report.is_error) return;
    end_copy(pipe, {report.kind == "unsupported" ? Finding::unknown : Finding::fault,
                    cat(report.line > 0 ? cat("line ", report.line, ": ") : "", report.message)});
  });
  try {
    end_copy(pipe, experiment());
  } catch (const std::exception& error) {
    end_copy(pipe, {Finding::fault, error.what()});
  }
}

}  // namespace

void announce(const Row& row, const Case& inputs) {
  send({"case", inputs.size() + (inputs.type == row.types[0] ? "" : cat(" (", inputs.type, ")"))});
}

void send_report(const warpup_emu::Report& report) {
  send({"report", report.is_error ? "1" : "0", report.kind, report.file,
        std::to_string(report.line), report.message, report.text});
}

void discard_printed_output() {
  static const int own_stderr = dup(STDERR_FILENO);
  const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC);
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) dup2(nowhere, descriptor);
  // The message that memory has run out must still get through.
  static const std::new_handler usual_handler = std::get_new_handler();
  std::set_new_handler([] {
    dup2(own_stderr, STDERR_FILENO);
    std::set_new_handler(usual_handler);
  });
}

void watch(const std::function<void(const warpup_emu::Report&)>& on_report) {
  constexpr uint64_t kStepBudget = 100'000'000;  // no lesson idles for anything like this long
  watching = true;
  warpup_emu::set_default_step_budget(kStepBudget);
  warpup_emu::set_report_sink([on_report](const warpup_emu::Report& report) {
    has_error |= report.is_error;
    on_report(report);
  });
}

bool is_watching() { return watching; }

bool has_seen_error() { return has_error; }

Outcome run_watched(const Row& row, const Case& inputs, int runs, warpup_emu::Counters& counters,
                    const std::function<void()>& before_each_run) {
  const std::unique_ptr<Trial> trial = row.prepare(inputs);
  if (inputs.cores != 0) warpup_emu::pretend_to_have_cores(inputs.cores);
  const auto before = [&] {
    warpup_emu::take_counters();
    before_each_run();
  };
  const auto after = [&] {
    counters = warpup_emu::take_counters();
    if (has_error) throw FaultFound{};
  };
  return run_and_verify(row, *trial, runs, {before, after});
}

Finding try_in_a_copy(const std::function<Finding()>& experiment) {
  std::fflush(stdout);
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) return {Finding::unknown, "no pipe could be opened"};
  const pid_t copy = fork();
  if (copy == 0) be_the_copy(ends[1], experiment);
  close(ends[1]);
  std::array<char, PIPE_BUF> answer{};  // a write of this size arrives in one piece
  const ssize_t length = read(ends[0], answer.data(), answer.size());
  close(ends[0]);
  if (copy > 0) waitpid(copy, nullptr, 0);
  if (length <= 0) return {Finding::unknown, "the process that ran it ended with no result"};
  return {static_cast<Finding::Kind>(answer[0]), {answer.data() + 1, answer.data() + length}};
}

}  // namespace warpup::emulation
