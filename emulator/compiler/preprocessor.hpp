// Runs the preprocessor so that NVIDIA's own headers never get in, wherever they are installed. One
// that the emulator lacks is found and empty, so only a use of its names refuses a program.
#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"

namespace warpup_emu {

// Whether a folder that is given with -I or -isystem holds NVIDIA's headers, or the emulator's.
bool is_toolkit_include_folder(const std::string& folder);

class Preprocessor {
 public:
  // `command` has -E and the source, and no -o.
  Preprocessor(std::vector<std::string> command, std::string emulator_headers);

  // Returns the preprocessed source, or nothing if that failed.
  std::optional<std::string> run(const std::vector<std::string>& more_flags = {});

  // What the last run printed.
  const std::string& messages() const { return messages_; }

  // The empty headers are gone after the build, so make must not look for them.
  void drop_empty_headers_from(const std::string& dependency_file) const;

 private:
  warpup::Finished try_with(const std::vector<std::string>& more_flags) const;
  bool replace_real_headers(const std::vector<std::string>& included);
  bool add_empty_header(const std::string& header);

  std::vector<std::string> command_;
  const std::string emulator_headers_;
  const warpup::ScratchFolder scratch_;
  const std::string empty_headers_ = scratch_.file("empty");
  const std::string output_ = scratch_.file("source.ii");
  std::set<std::string> added_;
  std::string messages_;
};

// The header that a compiler says it cannot find, or "".
std::string header_not_found(const std::string& messages);

}  // namespace warpup_emu
