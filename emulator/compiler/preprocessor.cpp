#include "preprocessor.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <cstdlib>
#include <sstream>
#include <utility>

#include "build_step.hpp"
#include "libraries.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

// A cluster's `module load cuda` puts the toolkit in CPATH, which comes before the emulator's
// headers.
std::string search_path_without_toolkit() {
  const char* inherited = std::getenv("CPATH");
  std::istringstream folders(inherited != nullptr ? inherited : "");
  std::string kept;
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (!is_toolkit_include_folder(folder)) kept += (kept.empty() ? "" : ":") + folder;
  }
  return "CPATH=" + kept;
}

// With -H, a compiler prints each file that it opens after some dots and a space.
std::vector<std::string> files_opened(const std::string& messages) {
  std::istringstream lines(messages);
  std::vector<std::string> files;
  for (std::string line; std::getline(lines, line);) {
    const size_t space = line.find_first_not_of('.');
    if (space != 0 && space != line.npos && line[space] == ' ')
      files.push_back(line.substr(space + 1));
  }
  return files;
}

}  // namespace

bool is_toolkit_include_folder(const std::string& folder) {
  const auto has = [&](const char* file) { return access((folder + file).c_str(), F_OK) == 0; };
  return (has("/cuda_runtime.h") && has("/driver_types.h")) ||
         (has("/thrust/version.h") && has("/cub/version.cuh") && has("/cuda/std/version"));
}

// g++ writes `name: No such file or directory`, and clang `'name' file not found`.
std::string header_not_found(const std::string& messages) {
  constexpr std::string_view kFatal = "fatal error: ";
  const size_t at = messages.find(kFatal);
  if (at == std::string::npos) return "";
  const size_t start = messages.find_first_not_of('\'', at + kFatal.size());
  if (start == std::string::npos) return "";
  return messages.substr(start, messages.find_first_of("':\n", start) - start);
}

// The empty headers come after the program's own folders, and before the system's.
Preprocessor::Preprocessor(std::vector<std::string> command, std::string emulator_headers)
    : command_(std::move(command)), emulator_headers_(std::move(emulator_headers)) {
  command_.insert(command_.begin() + 1, {"-isystem", emulator_headers_});
  command_.insert(command_.end(), {"-isystem", empty_headers_, "-o", output_});
}

std::optional<std::string> Preprocessor::run(const std::vector<std::string>& more_flags) {
  while (true) {
    const warpup::Finished finished = try_with(more_flags);
    messages_ = finished.output;
    if (finished.succeeded()) {
      std::string source = read_build_file(output_);
      if (!replace_real_headers(included_files(source))) return source;
      continue;
    }
    const std::string absent = header_not_found(messages_);
    if (is_toolkit_header(absent) && add_empty_header(absent)) continue;
    // A real header may be what failed, as it does not fit the emulator's.
    std::vector<std::string> listing = more_flags;
    listing.emplace_back("-H");
    if (!replace_real_headers(files_opened(try_with(listing).output))) return std::nullopt;
  }
}

void Preprocessor::drop_empty_headers_from(const std::string& dependency_file) const {
  if (added_.empty()) return;
  std::string rules = read_build_file(dependency_file);
  for (auto header = added_.rbegin(); header != added_.rend(); ++header)
    warpup::replace_all(rules, warpup::cat(empty_headers_, "/", *header), "");
  write_build_file(dependency_file, rules);
}

warpup::Finished Preprocessor::try_with(const std::vector<std::string>& more_flags) const {
  std::vector<std::string> command = command_;
  command.insert(command.end(), more_flags.begin(), more_flags.end());
  return run_build_step(command, {search_path_without_toolkit()});
}

// Returns whether there were any. Debian and Ubuntu install the toolkit in /usr/include.
bool Preprocessor::replace_real_headers(const std::vector<std::string>& included) {
  const size_t before = added_.size();
  for (const std::string& path : included) {
    if (warpup::starts_with(path, emulator_headers_) || warpup::starts_with(path, empty_headers_))
      continue;
    for (const std::string_view folder : {"/include/", "/include/cccl/"}) {
      const size_t at = path.rfind(folder);
      if (at == std::string::npos) continue;
      const std::string header = path.substr(at + folder.size());
      if (is_toolkit_header(header) || matches_any(header, "thrust/* cub/* cuda/std/*"))
        add_empty_header(header);
    }
  }
  return added_.size() > before;
}

// Returns false if it is there already.
bool Preprocessor::add_empty_header(const std::string& header) {
  if (header.find("..") != std::string::npos || !added_.insert(header).second) return false;
  const std::string path = warpup::cat(empty_headers_, "/", header);
  for (size_t slash = empty_headers_.size(); slash != path.npos; slash = path.find('/', slash + 1))
    mkdir(path.substr(0, slash).c_str(), S_IRWXU);
  const Library* library = library_of_header(header);
  // g++ takes two files with the same text for one, so each has its name in it.
  write_build_file(path, warpup::cat("#pragma once  // ", header, "\n#include <cuda_runtime.h>\n",
                                     library != nullptr ? library->empty_header : "", "\n"));
  return true;
}

}  // namespace warpup_emu
