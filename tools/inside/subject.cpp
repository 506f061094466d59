#include "tools/inside/subject.hpp"

#include <algorithm>
#include <filesystem>

#include "common/core/program.hpp"
#include "common/run/messages.hpp"
#include "common/view/screen.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/inside/words.hpp"

namespace warpup::inside {

bool Subject::is_for_gpu() const { return ends_with(file, ".cu"); }

bool Subject::has_kernel() const {
  const std::vector<std::string> lines = read_lines(file);
  return std::any_of(lines.begin(), lines.end(), [](const std::string& line) {
    const std::string code = line.substr(0, line.find("//"));
    const bool includes_own_header = contains(code, "#include \"") && !contains(code, "cuda_check");
    return contains(code, "__global__") || contains(code, "cub::") || contains(code, "thrust::") ||
           includes_own_header;
  });
}

std::string Subject::kept_file(const std::string& ending) const {
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (error) throw Refusal(kCannotRun, cat("cannot make ", folder, ": ", error.message(), "."));
  return display_path(cat(folder, "/", name(), "-", ending));
}

Plan ask_for_plan(const Subject& subject, const std::string& tool,
                  const std::vector<std::string>& options) {
  Command command{{subject.program, "--plan=" + tool}};
  command.arguments.insert(command.arguments.end(), options.begin(), options.end());
  const Answer finished = run_for_messages(command);
  if (!finished.succeeded()) {
    const std::string said = trimmed(finished.output), error = "error: ";
    const int code = finished.exit_code;
    throw Refusal(
        code == kWrong || code == kBadUsage ? static_cast<ExitCode>(code) : kCannotRun,
        starts_with(said, error)
            ? said.substr(error.size())
            : trimmed(cat(display_path(subject.program), " did not run to its end; `make ",
                          subject.name(), "` may say why.\n", said)));
  }
  Plan plan;
  for (const Message& message : finished.messages) {
    constexpr size_t kFields = 7;
    if (message[0] == "gpu" && message.size() == 2) plan.gpu = message[1];
    if (message[0] != "row" || message.size() < kFields) continue;
    plan.rows.push_back({message[1],
                         message[2],
                         message[3],
                         message[4],
                         message[5],
                         message[6],
                         {message.begin() + kFields, message.end()}});
  }
  return plan;
}

ToolRun run_tool(const std::vector<std::string>& command) {
  constexpr int kMostSeconds = 170;  // the program ends itself a little later
  const Answer finished = run_for_messages({command, {"LC_ALL=C"}, true, kMostSeconds});
  ToolRun read;
  read.timed_out = finished.timed_out;
  read.exit_code = finished.exit_code;
  read.output = finished.output;
  read.command = command;
  for (const Message& message : finished.messages) {
    if (message[0] == "begun" && message.size() == 2) read.last_size = message[1];
    if (message[0] == "ended" && message.size() == 2) read.ending = message[1];
  }
  return read;
}

std::string ToolRun::for_log() const { return cat("$", for_a_shell(command), "\n", output, "\n"); }

void print_title(const Subject& subject, const std::string& text) {
  print_line(paint(color::kBold, wrap("", cat(display_path(subject.file), " ", text))));
}

}  // namespace warpup::inside
