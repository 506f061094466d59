// `warpup sanitize`: each of the student's rows under each of compute-sanitizer's tools.

#include <algorithm>
#include <future>

#include "common/core/program.hpp"
#include "common/view/screen.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/inside/looks.hpp"
#include "tools/inside/view_findings.hpp"
#include "tools/inside/words.hpp"

namespace warpup::inside {
namespace {

constexpr size_t kToolColumn = 11, kRowsAtOnce = 4;

SanitizedRow sanitize_row(const std::string& sanitizer, const Subject& subject,
                          const PlannedRow& row) {
  SanitizedRow result{&row, {}, ""};
  if (!row.skip_reason.empty()) return result;
  for (const std::string tool : kTools) {
    std::vector<std::string> command = {sanitizer, "--tool", tool, display_path(subject.program)};
    command.insert(command.end(), row.arguments.begin(), row.arguments.end());
    const ToolRun run = run_tool(command);
    result.log += run.for_log();
    result.by_tool.push_back(read_sanitizer(run, subject.file_name()));
    // Only memcheck stops a kernel at a bad access. The others would let it go on, to who knows
    // what.
    const bool is_unsafe = tool == "memcheck" && result.has(Sanitized::found);
    if (is_unsafe || run.ending != "" || result.has(Sanitized::failed)) break;
  }
  return result;
}

void print_outcomes(const SanitizedRow& row, size_t name_width, size_t size_width) {
  const std::string name = "  " + pad_right(row.planned->name, name_width);
  if (!row.planned->skip_reason.empty())
    return print_line(wrap(name, "not run: " + row.planned->skip_reason));
  std::string line = name + pad_right(row.planned->size, size_width);
  for (size_t tool = 0; tool < kTools.size(); ++tool) {
    const auto is = [&](Sanitized::Kind kind) { return row.by_tool[tool].kind == kind; };
    line += pad_right(tool >= row.by_tool.size() ? "-"
                      : is(Sanitized::clean)     ? paint(color::kGreen, "clean")
                      : is(Sanitized::found)     ? paint(color::kRed, "FOUND")
                                                 : paint(color::kYellow, "DID NOT RUN"),
                      kToolColumn);
    if (tool < row.by_tool.size() && is(Sanitized::failed)) break;
  }
  print_line(line);
}

std::vector<SanitizedRow> sanitize_rows(const std::string& sanitizer, const Subject& subject,
                                        const std::vector<PlannedRow>& rows) {
  size_t name_width = 5, size_width = 7;
  for (const PlannedRow& row : rows) {
    name_width = std::max(name_width, width_of(row.name) + 2);
    size_width = std::max(size_width, width_of(row.size) + 2);
  }
  std::string header = "  " + pad_right("row", name_width) + pad_right("input", size_width);
  for (const char* tool : kTools) header += pad_right(tool, kToolColumn);
  print_line("\n" + paint(color::kDim, header.substr(0, header.find_last_not_of(' ') + 1)));

  // Most of a run's time goes into starting CUDA, which several can do at once.
  std::vector<std::future<SanitizedRow>> running;
  std::vector<SanitizedRow> done;
  while (done.size() < rows.size()) {
    while (running.size() < std::min(rows.size(), done.size() + kRowsAtOnce)) {
      const PlannedRow& row = rows[running.size()];
      running.push_back(
          std::async(std::launch::async, [&] { return sanitize_row(sanitizer, subject, row); }));
    }
    done.push_back(running[done.size()].get());
    print_outcomes(done.back(), name_width, size_width);
  }
  return done;
}

}  // namespace

int run_sanitizer(const std::string& sanitizer, const Subject& subject, const Request& request) {
  const Plan plan = ask_for_plan(subject, "sanitize", request.for_program);
  const std::string log_file = subject.kept_file("sanitizer.log");
  print_title(subject, "under compute-sanitizer, on " + plan.gpu);
  const std::vector<SanitizedRow> rows = sanitize_rows(sanitizer, subject, plan.rows);
  print_line(
      "\n" +
      paint(color::kDim,
            wrap("  ",
                 "memcheck looks for bad addresses and failed calls, racecheck for races in shared "
                 "memory, "
                 "initcheck for reads of unset global memory, and synccheck for bad barriers. "
                 "The last three run once memcheck is clean.")));
  const size_t findings = print_findings(subject, rows);
  print_reservations(rows);

  std::string log;
  size_t clean = 0;
  bool has_failed = false, is_wrong = false;
  for (const SanitizedRow& row : rows) {
    log += row.log;
    has_failed |= row.has(Sanitized::failed);
    is_wrong |= row.planned->verdict == "wrong";
    clean += row.by_tool.empty() ? 0 : 1;
  }
  print_line();
  if (!log.empty() && write_file(log_file, log))
    print_line(wrap("", "The commands, and all that they printed, are in " + log_file));
  const auto conclude = [](ExitCode code, const char* color, const std::string& text) {
    print_line(paint(color, wrap("", text)));
    return code;
  };
  if (findings > 0) return conclude(kWrong, color::kRed, counted(findings, "finding") + ".");
  if (has_failed)
    return conclude(kCannotRun, color::kYellow,
                    cat("No verdict, as compute-sanitizer did not run. `make doctor` checks the "
                        "machine, and `make ",
                        subject.name(), "` checks your code on the emulator."));
  if (is_wrong)
    return conclude(kWrong, color::kRed,
                    cat("The code is wrong; `make ", subject.name(), "` says more."));
  if (clean == 0) return conclude(kCannotRun, color::kYellow, "No verdict, as no row was run.");
  return conclude(kPassed, color::kGreen,
                  cat("Clean: the four tools found nothing in ", counted(clean, "row"),
                      clean < rows.size() ? cat("; ", rows.size() - clean, " not run.") : "."));
}

}  // namespace warpup::inside
