#include "tools/loop/storage.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <ctime>
#include <filesystem>

#include "common/core/program.hpp"
#include "support/files.hpp"
#include "support/text.hpp"
#include "tools/installation.hpp"

namespace warpup::loop {
namespace {

[[noreturn]] void cannot(const char* verb, const std::string& path, int cause) {
  const bool is_read_only =
      (cause == EROFS || cause == EACCES) && access(kit_root().c_str(), W_OK) != 0;
  throw Refusal(
      kCannotRun,
      cat("cannot ", verb, " ", display_path(path), ": ", std::strerror(cause), ".",
          is_read_only ? " This checkout is read-only; work in a copy that you can write to."
                       : ""));
}

// Returns 0, or errno.
int write_and_flush(const std::string& path, const std::string& content) {
  std::FILE* file = std::fopen(path.c_str(), "wb");
  if (file == nullptr) return errno;
  const bool is_written = std::fwrite(content.data(), 1, content.size(), file) == content.size() &&
                          std::fflush(file) == 0 && (fsync(fileno(file)) == 0 || errno == EINVAL);
  const int cause = is_written ? 0 : errno;
  return std::fclose(file) != 0 && cause == 0 ? errno : cause;
}

std::string time_stamp() {
  const std::time_t now = std::time(nullptr);
  std::array<char, 32> text{};
  std::strftime(text.data(), text.size(), "%Y%m%d-%H%M%S", std::localtime(&now));
  return text.data();
}

}  // namespace

std::string state_folder() { return kit_root() + "/.warpup"; }

std::optional<std::string> read_if_there(const std::string& path) {
  std::optional<std::string> content = read_file(path);
  if (!content && errno != ENOENT && errno != ENOTDIR) cannot("read", path, errno);
  return content;
}

void make_folders(const std::string& path) {
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) cannot("make the folder", path, error.value());
}

void save_durably(const std::string& path, const std::string& content) {
  std::error_code is_new;
  const std::string real = std::filesystem::canonical(path, is_new);
  const std::string& target = is_new ? path : real;
  const std::string partial = cat(target, ".partial", getpid());
  int cause = write_and_flush(partial, content);
  struct stat old {};
  if (stat(target.c_str(), &old) == 0) chmod(partial.c_str(), old.st_mode);
  if (cause == 0 && std::rename(partial.c_str(), target.c_str()) != 0) cause = errno;
  if (cause == 0) return;
  std::remove(partial.c_str());
  cannot("write", path, cause);
}

// The random part keeps two backups apart, even if they are from the same second on two machines.
std::string back_up(const std::string& subject, const std::string& file_name,
                    const std::string& content) {
  const std::string backups = state_folder() + "/backups";
  make_folders(backups);
  std::string folder = cat(backups, "/", subject, "-", time_stamp(), "-XXXXXX");
  if (mkdtemp(folder.data()) == nullptr) cannot("write to", backups, errno);
  std::string path = cat(folder, "/", file_name);
  save_durably(path, content);
  return path;
}

StateLock::StateLock() {
  make_folders(state_folder());
  const std::string path = state_folder() + "/lock";
  descriptor_ = open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor_ < 0) cannot("write", path, errno);
  // Some network disks have no locks. There, each write is still whole.
  while (flock(descriptor_, LOCK_EX) != 0 && errno == EINTR) continue;
}

StateLock::~StateLock() { close(descriptor_); }

}  // namespace warpup::loop
