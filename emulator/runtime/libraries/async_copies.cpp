// Asynchronous copies to shared memory. A copy takes its data when it starts, but its destination
// is unset until the wait. It counts as a write at both moments, so that other threads need a
// barrier before the start, and one after the wait.

#include "emulator/runtime/libraries/async_copies.hpp"

#include <algorithm>
#include <cstring>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/libraries/shared_addresses.hpp"
#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu {
namespace {

ThreadCopies& copies_of(const GpuThread& thread) {
  Block& block = running->block;
  if (block.extras.copies.empty()) block.extras.copies.resize(block.threads.size());
  return block.extras.copies[thread.index];
}

// `array` is the shared array that holds the destination. If there is none, the copy is done at
// once.
void start_piece(const GpuThread& thread, Region* array, Range to, Range from, uintptr_t caller) {
  std::array<std::byte, 16> data{};
  if (from.size != 0) {
    on_access(bytes_at(from.begin), from.size, Access::read, caller);
    std::memcpy(data.data(), bytes_at(from.begin), from.size);
  }
  on_access(bytes_at(to.begin), to.size, Access::write, caller);
  if (array == nullptr || running->checks_bounds_only) {
    std::memcpy(bytes_at(to.begin), data.data(), to.size);
    return;
  }
  make_unset(*array, to.begin - array->base(), to.size);
  ThreadCopies& copies = copies_of(thread);
  copies.in_flight.push_back({array, to, site_at(caller).id, copies.groups, data});
}

std::string destination_of(const CopyInFlight& copy) {
  return describe_place(*copy.array, static_cast<long long>(copy.to.begin - copy.array->base()),
                        copy.to.size);
}

bool is_overwritten(const CopyInFlight& copy) {
  return !is_unset(*copy.array, copy.to.begin - copy.array->base(), copy.to.size) &&
         std::memcmp(bytes_at(copy.to.begin), copy.data.data(), copy.to.size) != 0;
}

// Completes the copies that are `done`. `before_store` is called for each.
template <class Done, class BeforeStore>
void land_copies(ThreadCopies& copies, uintptr_t caller, Done done, BeforeStore before_store) {
  size_t kept = 0;
  for (const CopyInFlight& copy : copies.in_flight) {
    if (!done(copy)) {
      copies.in_flight[kept++] = copy;
      continue;
    }
    if (is_overwritten(copy)) {
      running->findings.add_cause(
          {"race",
           copy.site,
           cat("this copy goes to ", destination_of(copy),
               ", and something else writes there before the copy has been waited for"),
           "an asynchronous copy may arrive at any time until its wait, so either value may stay; "
           "wait for the copy before you use its part of shared memory again",
           {{site_at(caller).id, "the wait is here"}}});
    }
    before_store(copy);
    std::memcpy(bytes_at(copy.to.begin), copy.data.data(), copy.to.size);
  }
  copies.in_flight.resize(kept);
}

[[noreturn]] void refuse_copy(const std::string& what, const char* help, uintptr_t caller) {
  fail_launch(cudaErrorIllegalInstruction,
              {"bad-memcpy", site_at(caller).id,
               cat(current_actor(), " starts an asynchronous copy ", what), help});
}

bool is_in_global_memory(uintptr_t address) {
  const Region* region = region_at(address);
  if (region != nullptr) return region->space != Space::shared && region->space != Space::constant;
  // An address that is in no buffer is reported when it is used.
  return !local_slots.contains(address) && !running->stacks.contains(address);
}

}  // namespace

void announce_uncounted(Range range, Access access, uintptr_t caller) {
  running->block.extras.leaves_access_uncounted = true;
  on_access(bytes_at(range.begin), range.size, access, caller);
  running->block.extras.leaves_access_uncounted = false;
}

void require_alignment(uintptr_t address, size_t alignment, const char* what, uintptr_t caller) {
  // An address that is in no buffer is reported when it is used.
  const Region* region = address % alignment != 0 ? region_at(address) : nullptr;
  if (region == nullptr) return;
  fail_launch(cudaErrorMisalignedAddress,
              {"misaligned", site_at(caller).id,
               cat(current_actor(), " ", what, " byte ", address - region->base(), " of ",
                   describe_region(*region), ", which is not a multiple of ", alignment),
               cat("a GPU moves ", alignment, " bytes at once only from and to a multiple of ",
                   alignment, "; check the index, and that the length of a row, with its padding, ",
                   "is such a multiple too"),
               region_notes(*region)});
}

void start_copy(void* to, const void* from, size_t bytes, size_t bytes_read) {
  const uintptr_t caller = WARPUP_CALLER;
  const GpuThread& thread = current_thread(caller);
  if (bytes != 4 && bytes != 8 && bytes != 16) {
    refuse_copy(cat("of ", counted(bytes, "byte")),
                "each such copy moves 4, 8 or 16 bytes; the size is in bytes and not in elements, "
                "and more data takes several copies",
                caller);
  }
  if (bytes_read > bytes) {
    refuse_copy(cat("of ", bytes, " bytes that is to read ", static_cast<ptrdiff_t>(bytes_read),
                    " of them"),
                "the bytes that are read and those that are filled with zeros must add up to the "
                "size of the copy",
                caller);
  }
  constexpr const char* kDirection =
      "such a copy goes from global memory to shared memory, and its destination comes first";
  Region* array = shared_array_near(address_of(to));
  if (array == nullptr) refuse_copy("to memory that is not shared", kDirection, caller);
  require_alignment(address_of(to), bytes, "starts an asynchronous copy to", caller);
  if (bytes_read != 0) {
    if (!is_in_global_memory(address_of(from)))
      refuse_copy("from memory that is not global", kDirection, caller);
    require_alignment(address_of(from), bytes, "starts an asynchronous copy from", caller);
  }
  start_piece(thread, array, {address_of(to), bytes}, {address_of(from), bytes_read}, caller);
}

void start_share_of_copy(void* to, const void* from, size_t bytes, size_t alignment, size_t rank,
                         size_t threads) {
  const uintptr_t caller = WARPUP_CALLER;
  const GpuThread& thread = current_thread(caller);
  if (bytes == 0) return;
  if (bytes % alignment != 0) {
    refuse_copy(cat("of ", counted(bytes, "byte"), " with an aligned_size_t<", alignment, ">"),
                "aligned_size_t<N> promises that both addresses and the size are multiples of N; "
                "the size is in bytes and not in elements",
                caller);
  }
  require_alignment(address_of(to), alignment, "starts an asynchronous copy to", caller);
  require_alignment(address_of(from), alignment, "starts an asynchronous copy from", caller);
  Region* array = shared_array_near(address_of(to));
  const size_t piece = size_t{1} << __builtin_ctzll(address_of(to) | address_of(from) | bytes | 16);
  for (size_t at = rank * piece; at < bytes; at += threads * piece)
    start_piece(thread, array, {address_of(to) + at, piece}, {address_of(from) + at, piece},
                caller);
}

void commit_copies() { ++copies_of(current_thread(WARPUP_CALLER)).groups; }

void wait_for_copies(size_t groups_left_out) {
  const uintptr_t caller = WARPUP_CALLER;
  ThreadCopies& copies = copies_of(current_thread(caller));
  land_copies(
      copies, caller,
      [&](const CopyInFlight& copy) { return copies.groups - copy.group > groups_left_out; },
      [&](const CopyInFlight& copy) { announce_uncounted(copy.to, Access::write, caller); });
}

void tie_copies(const GpuThread& thread, uintptr_t barrier, uint64_t phase) {
  auto& copies = copies_of(thread).in_flight;
  for (auto copy = copies.rbegin(); copy != copies.rend() && copy->barrier == 0; ++copy) {
    copy->barrier = barrier;
    copy->phase = phase;
  }
}

// The barrier has ordered the start of each copy before whatever follows, so this is no access.
void land_copies_of_barrier(uintptr_t barrier, uint64_t phase, uintptr_t caller) {
  for (ThreadCopies& copies : running->block.extras.copies) {
    land_copies(
        copies, caller,
        [&](const CopyInFlight& copy) { return copy.barrier == barrier && copy.phase < phase; },
        [](const CopyInFlight& copy) {
          note_set(*copy.array, copy.to.begin - copy.array->base(), copy.to.size);
        });
  }
}

bool reads_copy_in_flight(const RegionAccess& read) {
  const Block& block = running->block;
  if (read.region->space != Space::shared || !first_unset(*read.region, read.offset, read.bytes, 1))
    return false;
  const Range range{read.region->base() + read.offset, read.bytes};
  for (size_t thread = 0; thread < block.extras.copies.size(); ++thread) {
    const ThreadCopies& copies = block.extras.copies[thread];
    for (const CopyInFlight& copy : copies.in_flight) {
      if (copy.to.begin >= range.end() || range.begin >= copy.to.end()) continue;
      const char* help =
          copy.barrier != 0 ? "wait at the barrier or the pipeline that the copy was given, before "
                              "you read its data; __syncthreads() does not wait for a copy"
          : copy.group == copies.groups
              ? "this copy has not been committed, and a wait covers only copies that have; "
                "commit, then wait, and then call __syncthreads() if other threads read the data"
              : "the thread that starts a copy must wait for it, and __syncthreads() must follow "
                "if other threads read the data. A wait for all but N groups leaves the newest N "
                "in flight, so the last rounds of a loop need a smaller N, or an empty commit";
      running->findings.add_cause(
          {"race",
           read.stamp.site,
           cat(current_actor(), " ", verb(read.stamp.access()), " ", place_of(read),
               ", while an asynchronous copy to there may still be in flight"),
           help,
           {{copy.site, cat(running->who(block.threads[thread]), " started the copy here")}}});
      return true;
    }
  }
  return false;
}

}  // namespace warpup_emu
