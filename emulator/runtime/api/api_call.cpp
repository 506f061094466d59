#include "emulator/runtime/api/api_call.hpp"

#include <utility>

#include "warpup_emu/abi.h"
#include "warpup_emu/api.h"
#include "warpup_emu/inspect.hpp"

namespace warpup_emu {

ApiCall::ApiCall(const char* name, uintptr_t caller) : name_(name), site_(site_at(caller).id) {
  if (context.gpu_thread != nullptr) {
    report_and_exit(unsupported_fault(
        site_, cat("runtime calls or launches from inside a kernel (", name, ")")));
  }
  if (is_in_host_function()) {
    report_and_exit({"bad-callback", site_,
                     cat("a function that a stream runs calls CUDA (", name, ")"),
                     "a host function or a stream's callback must not call CUDA; queue this work "
                     "from ordinary host code, after the function"});
  }
}

const ApiCall* ApiCall::in_progress() {
  const bool is_own_code = innermost_ != nullptr && context.gpu_thread == nullptr &&
                           context.calls().depth == innermost_->call_depth_;
  return is_own_code ? innermost_ : nullptr;
}

void note_ignored_error() { the<Errors>().next_is_ignored = true; }

cudaError_t ApiCall::status() const {
  return device_has_failed() ? fail(the<Errors>().sticky) : refusal_;
}

cudaError_t ApiCall::fail(cudaError_t error) const { return the<Errors>().last = error; }

cudaError_t ApiCall::fail(cudaError_t error, const Fault& fault) const {
  run_queued_work();  // so that earlier faults are reported first
  report(fault);
  return fail(error);
}

Stream* ApiCall::stream(cudaStream_t handle) const {
  Stream* found = find_stream(handle);
  if (found == nullptr) {
    fail(cudaErrorInvalidResourceHandle, "use-after-free",
         cat(name_, " is given a stream that was destroyed or never created"),
         "create a stream with cudaStreamCreate before its first use, and destroy it after its "
         "last");
  }
  return found;
}

void ApiCall::log(const std::string& detail) const {
  constexpr size_t kMostCalls = 256;
  auto& calls = the<Counters>().calls;
  if (context.calls().depth > 0 && calls.size() < kMostCalls)
    calls.push_back({name_, detail, site_});
}

}  // namespace warpup_emu

using warpup_emu::Errors;
using warpup_emu::the;

namespace {

cudaError_t last_error(const warpup_emu::ApiCall& call, bool clear) {
  const bool is_ignored = std::exchange(the<Errors>().next_is_ignored, false);
  if (!is_ignored && std::exchange(the<warpup_emu::Counters>().unchecked_launches, 0) > 0)
    call.log("asks whether the launch was accepted");
  if (call.device_has_failed()) return call.status();
  return clear ? std::exchange(the<Errors>().last, cudaSuccess) : the<Errors>().last;
}

}  // namespace

cudaError_t cudaPeekAtLastError() { return last_error(WARPUP_API_CALL, false); }

cudaError_t cudaGetLastError() { return last_error(WARPUP_API_CALL, true); }

const char* cudaGetErrorName(cudaError_t error) {
#define WARPUP_CASE(name, number, text) \
  case name: return #name;
  switch (error) { WARPUP_CUDA_ERRORS(WARPUP_CASE) }
#undef WARPUP_CASE
  return "unrecognized error code";
}

const char* cudaGetErrorString(cudaError_t error) {
#define WARPUP_CASE(name, number, text) \
  case name: return text;
  switch (error) { WARPUP_CUDA_ERRORS(WARPUP_CASE) }
#undef WARPUP_CASE
  return "unrecognized error code";
}
