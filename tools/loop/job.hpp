// Work that runs in a process of its own, and can be stopped with all that it has started.
#pragma once

#include <sys/types.h>

#include <functional>
#include <optional>
#include <string>

namespace warpup::loop {

class Job {
 public:
  // Its output goes to a terminal of its own, so it reports progress, and gets a hang-up even if
  // this process is killed outright. `work` returns its exit code.
  explicit Job(const std::function<int()>& work);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job();

  int descriptor() const { return output_; }

  // What it has printed since the last call. This does not wait.
  std::string take_output() const;

  // Null while it runs. For a signal it is 128 and that number, as in a shell.
  std::optional<int> exit_code();

 private:
  bool reap_all();

  int output_ = -1, its_end_ = -1;
  pid_t leader_ = -1;
  std::optional<int> exit_code_;
};

}  // namespace warpup::loop
