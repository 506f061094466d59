// Says on standard error what is going on, once work has lasted two seconds.
#pragma once

#include <condition_variable>
#include <mutex>
#include <string>
#include <thread>

namespace warpup {

class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress();

  void show(const std::string& activity);

 private:
  void report_until_stopped();

  std::mutex mutex_;
  std::condition_variable stopping_;
  bool is_stopped_ = false;
  std::string activity_;
  std::thread reporter_;
};

}  // namespace warpup
