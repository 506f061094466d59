#include "emulator/runtime/replay/replay.hpp"

#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <map>
#include <new>
#include <tuple>

#include "emulator/runtime/checks/unset_values.hpp"
#include "emulator/runtime/launch/device_output.hpp"
#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {
namespace {

// How many launches of each shape have asked for a replay at each site.
struct ReplayCounts {
  std::map<std::tuple<SiteId, uint64_t, uint64_t>, uint64_t> launches;
};

// A benchmark may repeat one launch many times. After the first few, only the 64th, the 128th and
// so on are replayed.
bool deserves_replay(const Launch& launch, SiteId site) {
  constexpr uint64_t kAlwaysReplayed = 32;
  const uint64_t count =
      ++the<ReplayCounts>().launches[{site, launch.counts.blocks, launch.counts.threads_per_block}];
  return count <= kAlwaysReplayed || (count & (count - 1)) == 0;
}

[[noreturn]] void report_failed_replay() {
  report_and_exit({"unsupported", 0,
                   "the emulator needs a second process to check this launch, and the system "
                   "refused it or killed it",
                   "close other programs, or check the program at a smaller size"});
}

template <class Message>
bool send_message(int socket, const Message& message) {
  return TEMP_FAILURE_RETRY(send(socket, &message, sizeof message, MSG_NOSIGNAL)) > 0;
}

template <class Message>
bool receive_message(int socket, Message& message) {
  return TEMP_FAILURE_RETRY(recv(socket, &message, sizeof message, 0)) > 0;
}

uint64_t hash_of_results(const Launch& launch) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
  uint64_t sum = std::hash<std::string>()(the<DeviceOutput>().text);
  for (const Region* region : launch.written) {
    // Each word is mixed with its address alone, so that the CPU can work on several at once.
    const auto add = [&](uintptr_t address, size_t bytes) {
      uint32_t word = 0;
      std::memcpy(&word, bytes_at(address), bytes);
      if (word == kCopiedGarbage * 0x01010101U) word = kUnsetWord;
      const uint64_t mixed = (word + address * kOdd) * kOdd;
      sum += (mixed ^ mixed >> 29) * kOdd;
    };
    const uintptr_t tail = region->base() + region->live.size / 4 * 4;
    for (uintptr_t address = region->base(); address < tail; address += 4) add(address, 4);
    add(tail, region->live.size % 4);
  }
  return sum;
}

}  // namespace

Region& copy_for_replay(const Region& original) {
  const size_t in_use = std::exchange(the<Memory>().bytes_in_use, 0);
  Region& copy = allocate(original.size, original.space, original.allocated_at);
  the<Memory>().bytes_in_use = in_use;
  std::memcpy(bytes_at(copy.base()), bytes_at(original.base()), original.size);
  copy.written.copy(0, original.written, 0, original.size);
  copy.owner = original.owner;
  return copy;
}

Replay::~Replay() {
  if (!has_checkpoint()) return;
  shutdown(socket_, SHUT_RDWR);
  close(socket_);
  waitpid(paused_copy_, nullptr, 0);
}

void Replay::save_checkpoint(const Launch& launch, SiteId site) {
  need_full_checks();
  if (was_requested_ || the<ReportState>().muted || launch.checks_bounds_only) return;
  was_requested_ = true;
  if (!deserves_replay(launch, site)) return;
  first_step_ = steps_taken();
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) != 0)
    report_failed_replay();
  paused_copy_ = fork();
  if (paused_copy_ < 0) report_failed_replay();
  close(ends[paused_copy_ == 0 ? 0 : 1]);
  socket_ = ends[paused_copy_ == 0 ? 1 : 0];
  if (paused_copy_ == 0) serve_replays();
}

// The paused copy waits here. It forks again for each variation, and only those new copies return.
void Replay::serve_replays() {
  the<ReportState>().muted = true;
  while (receive_message(socket_, variation_)) {
    const pid_t copy = fork();
    if (copy == 0) {
      // The lock belongs to a thread of the first process, which does not exist here.
      new (&the<std::recursive_mutex>()) std::recursive_mutex;
      return;
    }
    int status = 0;
    if (copy < 0 || TEMP_FAILURE_RETRY(waitpid(copy, &status, 0)) < 0 ||
        (WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL))
      break;
    if (status != 0) send_message(socket_, Outcome{});
  }
  _exit(0);
}

Outcome Replay::finish(Launch& launch) {
  if (varies(Variation::Kind::unset_values)) launch.unset_reads.restore_unset_bytes();
  Outcome outcome{false, launch.failure};
  // How far an endless loop got before it was stopped is a matter of chance, so it is not compared.
  if (launch.failure != cudaErrorLaunchTimeout) {
    outcome.failure_text = std::hash<std::string>()(launch.findings.fatal_message());
    outcome.hash = hash_of_results(launch);
  }
  outcome.position = launch.position();
  outcome.has_read_unset = launch.unset_reads.any();
  outcome.has_overflowed = launch.findings.has_overflow();
  outcome.overlap = (varies(Variation::Kind::separate_call_pointers) ? launch.call_pointers
                                                                     : launch.kernel_pointers)
                        .find_overlap();
  if (!varies(Variation::Kind::none)) _exit(send_message(socket_, outcome) ? 0 : 1);
  blocks_run_ = launch.failure == cudaSuccess ? launch.block.index + 1 : UINT64_MAX;
  was_stuck_ = launch.failure == cudaErrorLaunchTimeout;
  return outcome;
}

Outcome Replay::run(Variation variation) const {
  constexpr long long kSpareSteps = 2'000'000;
  if (variation.last_step == 0) {
    variation.last_step =
        first_step_ + (was_stuck_ ? 0 : 4 * (steps_taken() - first_step_)) + kSpareSteps;
    variation.blocks = blocks_run_;
  }
  Outcome outcome;
  if (!send_message(socket_, variation) || !receive_message(socket_, outcome))
    report_failed_replay();
  return outcome;
}

}  // namespace warpup_emu
