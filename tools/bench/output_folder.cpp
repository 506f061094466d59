#include "tools/bench/output_folder.hpp"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <utility>

#include "common/core/program.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace warpup::bench {

OutputFolder::OutputFolder(std::string folder) : folder_(std::move(folder)) {
  std::error_code error;
  std::filesystem::create_directories(folder_, error);
  if (!error && access(folder_.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (error)
    throw Refusal(kBadUsage, cat("cannot write into '", folder_, "': ", error.message(), "."));
}

void OutputFolder::set_aside(const std::string& name) {
  if (earlier_.empty()) std::filesystem::create_directories(folder_ + "/.earlier");
  for (int number = 1; earlier_.empty(); ++number) {
    const std::string candidate = cat(folder_, "/.earlier/", number);
    if (std::filesystem::create_directory(candidate)) earlier_ = candidate;
  }
  std::filesystem::rename(cat(folder_, "/", name), cat(earlier_, "/", name));
}

void OutputFolder::put(const std::string& name, const std::string& content) {
  const std::string path = cat(folder_, "/", name);
  if (std::filesystem::exists(path)) set_aside(name);
  if (!write_file(path, content))
    throw Refusal(kCannotRun, cat("cannot write '", path, "': ", std::strerror(errno), "."));
}

}  // namespace warpup::bench
