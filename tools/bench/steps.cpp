#include "tools/bench/steps.hpp"

#include <algorithm>
#include <cctype>
#include <set>

#include "common/core/program.hpp"
#include "common/view/size.hpp"
#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"

namespace warpup::bench {
namespace {

std::vector<Step> all_steps() {
  return {
      {"demo"},
      {"06", false, kSweepEnd, {"--skip", "block"}},  // the demo has that slow row
      {"07", true},
      {"08", true, 100'000'000},  // pinning 12 GB would take a minute, and show nothing new
      {"09", true},
      {"10", false, kSweepEnd},
      {"12", false, kSweepEnd},
      {"13", true, kSweepEnd, {"--type", "float"}},  // the maps of doubles would take as long again
      {"14", true, kSweepEnd},
      {"16", true},
      {"17", true},
      {"18"},
      {"limits"},
      {"timer", true},
  };
}

}  // namespace

std::vector<std::string> Step::arguments(uint64_t largest_size) const {
  std::vector<std::string> words;
  const uint64_t size = std::min(sweeps_up_to, largest_size);
  if (size > 0) words.emplace_back("--sweep");
  if (size > 0 && size < kSweepEnd) words.insert(words.end(), {"--up-to", short_size(size)});
  words.insert(words.end(), options.begin(), options.end());
  return words;
}

std::vector<Step> choose_steps(const std::vector<std::string>& names) {
  std::set<std::string> wanted;
  for (const std::string& name : names) wanted.insert(name.size() == 1 ? "0" + name : name);
  std::vector<Step> chosen;
  std::string known;
  for (const Step& step : all_steps()) {
    if (wanted.erase(step.name) > 0 || names.empty()) chosen.push_back(step);
    known += " " + step.name;
  }
  if (wanted.empty()) return chosen;
  throw Refusal(kBadUsage,
                cat("the bench has no step '", *wanted.begin(), "'. Its steps are:", known));
}

std::string program_of(const std::string& step) {
  return cat(programs_folder(), std::isdigit(step.front()) != 0 ? "/solution" : "/", step);
}

StepResult run_step(const std::string& step, const std::vector<std::string>& arguments) {
  const ScratchFolder scratch;
  const std::string printed = scratch.file("printed"), json = scratch.file("json");
  // The shell only redirects: the paths are its arguments, and no part of its script.
  Command command{
      {"sh", "-c", R"(exec "$@" >"$0")", printed, program_of(step), "--json", json}, {}, false};
  command.arguments.insert(command.arguments.end(), arguments.begin(), arguments.end());
  StepResult result;
  result.exit_code = run(command).exit_code;
  result.printed = read_file(printed).value_or("");
  result.json = read_file(json).value_or("");
  if (!result.json.empty()) result.run = report::parse_run(result.json);
  return result;
}

}  // namespace warpup::bench
