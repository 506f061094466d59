// The mistakes that are CUB's own: with its temporary storage, and with the threads that call it.

#include <cstdlib>
#include <map>
#include <set>

#include "emulator/runtime/api/api_call.hpp"
#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/libraries/cccl/native_work.hpp"
#include "emulator/runtime/libraries/explain.hpp"
#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu::cccl {
namespace {

constexpr const char* kStorageHelp =
    "call it twice: first with a null pointer, which only sets the number of bytes; then "
    "cudaMalloc that many bytes, and call it again with that pointer and the same other arguments";

struct SizeQueries {
  std::map<std::string, SiteId> last_asked;
  std::set<std::string> were_run;
  bool had_buffers = false;
};

// A program may ask for several sizes and then choose one call, or only print the sizes.
void report_calls_that_never_ran() {
  const RuntimeLock lock;
  const auto& queries = the<SizeQueries>();
  const auto& reported = the<ReportState>();
  if (reported.has_sink) return;
  for (const auto& [name, site] : queries.last_asked) {
    if (queries.were_run.count(name) != 0) continue;
    report({"bad-argument",
            site,
            name + " is only ever given a null pointer for its temporary storage, so it only "
                   "says how much it needs, and never does its work",
            kStorageHelp,
            {},
            queries.were_run.empty() && queries.had_buffers && reported.errors == 0});
  }
}

}  // namespace

void note_size_query(const Call& call) {
  const ApiCall api(call.name, WARPUP_CALLER);
  auto& queries = the<SizeQueries>();
  if (queries.last_asked.empty()) std::atexit(report_calls_that_never_ran);
  queries.last_asked[call.name] = api.site();
  queries.had_buffers |= the<Memory>().bytes_in_use > 0;
}

cudaError_t use_temporary_storage(const Call& call, void* storage, size_t given, size_t needed) {
  const ApiCall api(call.name, WARPUP_CALLER);
  the<SizeQueries>().were_run.insert(call.name);
  if (api.device_has_failed()) return api.status();
  if (given < needed) {
    return api.fail(cudaErrorInvalidValue, "bad-argument",
                    cat(call.name, " is given ", counted(given, "byte"),
                        " of temporary storage, which is too little, so it does nothing"),
                    kStorageHelp);
  }
  const Region* buffer = region_near(address_of(storage));
  if (buffer == nullptr || buffer->space == Space::host) {
    return api.fail(cudaErrorInvalidValue, "host-pointer-on-device",
                    cat(call.name, "'s temporary storage is not in the GPU's memory"),
                    "set the pointer to nullptr for the first call, and get the storage from "
                    "cudaMalloc before the second");
  }
  if (buffer->is_freed) {
    return api.fail(
        cudaErrorInvalidValue, "use-after-free", cat(call.name, "'s temporary storage was freed"),
        "set the pointer to nullptr again before you ask for a new size", region_notes(*buffer));
  }
  if (!buffer->live.contains(address_of(storage), needed)) {
    return api.fail(cudaErrorInvalidValue, "out-of-bounds",
                    cat(call.name, " is told that it has ", counted(given, "byte"),
                        " of temporary storage, but that is ", describe_region(*buffer)),
                    kStorageHelp, region_notes(*buffer));
  }
  begin_call(call);
  // This shows if two streams use the same storage at once.
  run_natively(call, {}, {{address_of(storage), 1}}, [] {});
  return api.status();
}

void fail_for_block_shape(const char* name, dim3 expected, dim3 actual) {
  fail_launch(cudaErrorLaunchFailure,
              {"bad-launch",
               site_at(WARPUP_CALLER).id,
               cat(name, " is declared for blocks of ", describe_shape(expected),
                   " threads, but the kernel is launched with ", describe_shape(actual)),
               "the block's size is one of the template's arguments, and must be the same as in "
               "<<<blocks, threads>>>; use one constant for both",
               {{running->operation.site, "the kernel was launched here"}}});
}

void fail_for_absent_threads(const char* name, bool is_for_block) {
  fail_launch(cudaErrorLaunchFailure,
              {is_for_block ? "divergent-barrier" : "bad-warp-op", site_at(WARPUP_CALLER).id,
               cat(running->who(*context.gpu_thread), " calls ", name, ", but some threads of its ",
                   is_for_block ? "block" : "warp", " never do"),
               kAllThreadsHelp});
}

// Global memory is allowed too, as long as each block has a part of its own.
void check_is_shared(const char* name, const void* storage) {
  if (arena.contains(address_of(storage))) return;
  fail_launch(cudaErrorLaunchFailure,
              {"bad-argument", site_at(WARPUP_CALLER).id,
               cat(running->who(*context.gpu_thread), " gives ", name,
                   " a TempStorage that is its own local variable"),
               "the threads pass their values to each other through it, so they must all have the "
               "same one; put __shared__ before its declaration"});
}

}  // namespace warpup_emu::cccl
