// Ends a native run of the student's code that will never finish.
//
// A fixed time limit would blame right code on a slow or busy machine. So a run is charged only for
// CPU time, and its limit comes from the time that the same code took here on a smaller size.
#pragma once

#include <condition_variable>
#include <cstdint>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <thread>

#include "common/core/row.hpp"

namespace warpup {

struct FinishedRun {
  uint64_t n = 0;
  double cpu_seconds = 0;
};

// The CPU time after which a run on n elements counts as endless, given an earlier run.
double cpu_time_limit(const FinishedRun& earlier, uint64_t n);

class Watchdog {
 public:
  // `end_as_wrong` gets a sentence for the student on the watchdog's thread, and must not return.
  explicit Watchdog(std::function<void(const std::string& cause)> end_as_wrong);
  Watchdog(const Watchdog&) = delete;
  Watchdog& operator=(const Watchdog&) = delete;
  ~Watchdog();

  // These go around each run. They do nothing for a row that is not the student's.
  void start(const Row& row, uint64_t n);
  void finish();

  // For a run that ended in an exception, and so says nothing about the code's speed.
  void cancel();

 private:
  struct Run {
    const Row* row;
    uint64_t n;
    double cpu_seconds_at_start;
    double seconds_watched = 0;
  };

  void watch();
  void judge(const Run& run);

  std::function<void(const std::string&)> end_as_wrong_;
  std::mutex mutex_;
  std::condition_variable stopping_;
  bool is_stopped_ = false;
  std::optional<Run> run_;
  std::map<const Row*, FinishedRun> largest_runs_;
  std::thread thread_;
};

}  // namespace warpup
