#include "precompiled_headers.hpp"

#include <cstdio>

#include "build_step.hpp"
#include "editor.hpp"
#include "support/files.hpp"

namespace warpup_emu {
namespace {

std::string precompiled_path() { return warpup::from_program_folder("emulator-headers.gch"); }
std::string header_text_path() { return warpup::from_program_folder("emulator-headers.ii"); }

}  // namespace

// The first line names the source file, and the last of these markers ends the headers.
void precompile_headers(const std::string& code, std::vector<std::string> compiler) {
  const size_t start = code.find('\n') + 1;
  const size_t end = code.find('\n', code.rfind("\"<command-line>\" 2")) + 1;
  write_build_file(header_text_path(), code.substr(start, end - start));
  compiler.insert(compiler.end(), {"-fpreprocessed", "-x", "c++-header", header_text_path(), "-o",
                                   precompiled_path()});
  if (!run_build_step(compiler).succeeded()) std::remove(header_text_path().c_str());
}

std::optional<std::string> with_precompiled_headers(const std::string& code) {
  const std::string headers = warpup::read_file(header_text_path()).value_or("");
  const size_t start = code.find('\n') + 1;
  if (headers.empty() || code.compare(start, headers.size(), headers) != 0) return std::nullopt;
  return code.substr(0, start) + "#pragma GCC pch_preprocess " +
         quoted_literal(precompiled_path()) + "\n" + code.substr(start + headers.size());
}

}  // namespace warpup_emu
