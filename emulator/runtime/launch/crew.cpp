#include "emulator/runtime/launch/crew.hpp"

#include <unistd.h>

#include <algorithm>
#include <condition_variable>
#include <system_error>
#include <thread>

#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/screen/marks.hpp"
#include "support/machine.hpp"

namespace warpup_emu {
namespace {

struct Crew {
  Crew();
  void serve(unsigned worker);

  std::mutex mutex;
  std::condition_variable has_job, is_idle;
  std::function<void(unsigned)> job;
  uint64_t jobs = 0;
  unsigned busy = 0;
  pid_t process = getpid();  // a forked copy has none of the threads
};

Crew::Crew() {
  try {
    for (unsigned worker = 1; worker < worker_count(); ++worker)
      std::thread(&Crew::serve, this, worker).detach();
  } catch (const std::system_error&) {
    return;  // The system allows no more threads, and a smaller crew does the same work.
  }
}

void Crew::serve(unsigned worker) {
  give_thread_a_signal_stack();
  std::unique_lock<std::mutex> lock(mutex);
  for (uint64_t done = 0;;) {
    has_job.wait(lock, [&] { return job && jobs > done; });
    done = jobs;
    const auto own_job = job;
    ++busy;
    lock.unlock();
    own_job(worker);
    lock.lock();
    if (--busy == 0) is_idle.notify_all();
  }
}

}  // namespace

unsigned worker_count() {
  static const auto count = static_cast<unsigned>(std::clamp<uint64_t>(
      number_from_environment("WARPUP_EMU_CORES", warpup::usable_cores()), 1, kMostWorkers));
  return count;
}

void call_crew(std::function<void(unsigned)> job) {
  auto& crew = the<Crew>();
  if (crew.process != getpid()) return;
  {
    const std::lock_guard<std::mutex> lock(crew.mutex);
    crew.job = std::move(job);
    ++crew.jobs;
  }
  crew.has_job.notify_all();
}

void dismiss_crew() {
  auto& crew = the<Crew>();
  if (crew.process != getpid()) return;
  std::unique_lock<std::mutex> lock(crew.mutex);
  crew.job = nullptr;
  crew.is_idle.wait(lock, [&] { return crew.busy == 0; });
}

void in_pieces(size_t bytes, const std::function<void(size_t, size_t)>& work) {
  constexpr size_t kPiece = size_t{4} << 20;
  // Lessons fork copies of themselves, which is safe only with one thread.
  if (bytes < 2 * kPiece || the<ReportState>().has_sink || running != nullptr)
    return work(0, bytes);
  std::atomic<size_t> next = 0;
  const auto take_pieces = [&](unsigned) {
    for (size_t at = 0; (at = next.fetch_add(kPiece)) < bytes;)
      work(at, std::min(kPiece, bytes - at));
  };
  call_crew(take_pieces);
  take_pieces(0);
  dismiss_crew();
}

}  // namespace warpup_emu
