#include "redirects.hpp"

#include <algorithm>
#include <sstream>
#include <string_view>

#include "support/text.hpp"

namespace warpup_emu {
namespace {

// These are defined in emulator/runtime/hooks and emulator/runtime/openmp.
constexpr std::string_view kRedirected =
    " memcpy memmove memset memcmp malloc calloc realloc free printf __assert_fail fread fwrite "
    "rand"
    " _Znwm _Znam _ZdlPv _ZdaPv _ZdlPvm _ZdaPvm"
    " clock time clock_gettime gettimeofday timespec_get times getrusage"
    " _ZNSt6chrono3_V212steady_clock3nowEv _ZNSt6chrono3_V212system_clock3nowEv"
    " omp_get_thread_num omp_get_num_threads omp_get_max_threads omp_get_num_procs"
    " omp_set_num_threads omp_set_dynamic omp_in_parallel omp_get_wtime"
    " GOMP_parallel GOMP_barrier GOMP_single_start GOMP_critical_start GOMP_critical_end"
    " GOMP_critical_name_start GOMP_critical_name_end GOMP_atomic_start GOMP_atomic_end"
    " GOMP_task GOMP_taskwait GOMP_loop_end GOMP_loop_end_nowait"
    " __kmpc_global_thread_num __kmpc_push_num_threads __kmpc_fork_call __kmpc_barrier"
    " __kmpc_serialized_parallel __kmpc_end_serialized_parallel __kmpc_for_static_fini"
    " __kmpc_critical __kmpc_end_critical __kmpc_single __kmpc_end_single __kmpc_master"
    " __kmpc_end_master __kmpc_reduce __kmpc_end_reduce __kmpc_reduce_nowait"
    " __kmpc_end_reduce_nowait __kmpc_omp_task_alloc __kmpc_omp_task __kmpc_omp_taskwait"
    " __kmpc_dispatch_deinit ";

#define WARPUP_C_CALL(name, parameters, arguments) #name " "
constexpr std::string_view kCalledFromC = " "
#include "emulator/runtime/api/c_calls.inc"
    ;
#undef WARPUP_C_CALL

// Families whose members differ in a suffix for the index type or the schedule.
constexpr std::string_view kRedirectedFamilies[] = {
    "__kmpc_for_static_init_", "__kmpc_dispatch_init_", "__kmpc_dispatch_next_"};

// GOMP_loop_ull_nonmonotonic_guided_next and its kin share one implementation for each signature.
std::string without_schedule(std::string symbol) {
  for (const std::string_view word : {"_maybe_nonmonotonic", "_nonmonotonic"}) {
    if (const size_t at = symbol.find(word); at != std::string::npos) symbol.erase(at, word.size());
  }
  return symbol;
}

bool is_scheduled_loop(const std::string& symbol) {
  const bool is_loop = warpup::starts_with(symbol, "GOMP_loop_") ||
                       warpup::starts_with(symbol, "GOMP_parallel_loop_");
  const auto has = [&](const char* word) { return symbol.find(word) != std::string::npos; };
  return is_loop && (has("_dynamic") || has("_guided") || has("_runtime")) && !has("_ordered") &&
         !has("_doacross");
}

}  // namespace

Redirects redirects_for(const std::string& undefined_symbols) {
  Redirects redirects;
  std::istringstream lines(undefined_symbols);
  for (std::string line; std::getline(lines, line);) {
    const std::string symbol = line.substr(0, line.find(' '));
    const bool in_family =
        std::any_of(std::begin(kRedirectedFamilies), std::end(kRedirectedFamilies),
                    [&](std::string_view family) { return warpup::starts_with(symbol, family); });
    if (in_family || is_scheduled_loop(symbol) ||
        kCalledFromC.find(" " + symbol + " ") != std::string_view::npos ||
        kRedirected.find(" " + symbol + " ") != std::string_view::npos) {
      redirects.objcopy_flags.push_back("--redefine-sym=" + symbol + "=warpup_emu_" +
                                        without_schedule(symbol));
    } else if (warpup::starts_with(symbol, "GOMP_") || warpup::starts_with(symbol, "__kmpc_") ||
               warpup::starts_with(symbol, "omp_")) {
      redirects.missing = symbol;
    }
  }
  return redirects;
}

}  // namespace warpup_emu
