// The runtime's error state, and what every API call has in common.
#pragma once

#include <string>
#include <utility>

#include "emulator/runtime/report/report.hpp"
#include "emulator/runtime/streams/streams.hpp"

namespace warpup_emu {

struct Errors {
  bool next_is_ignored = false;
  cudaError_t last = cudaSuccess;     // what cudaGetLastError returns
  cudaError_t pending = cudaSuccess;  // a kernel failed, and no more work runs
  cudaError_t sticky = cudaSuccess;   // the host has found that out, and every call now fails
};

// One call into CUDA's runtime API. It holds the runtime's lock for as long as it lives.
class ApiCall {
 public:
  ApiCall(const char* name, uintptr_t caller);
  ApiCall(const char* name, SiteId site) : name_(name), site_(site) {}
  ~ApiCall() { innermost_ = outer_; }

  // Returns the call that is running, or null. While a kernel or a host function runs inside a
  // call, it is null too.
  static const ApiCall* in_progress();

  const char* name() const { return name_; }
  SiteId site() const { return site_; }

  // The result of a call that went well: success, unless an earlier kernel has failed.
  cudaError_t status() const;
  bool device_has_failed() const { return the<Errors>().sticky != cudaSuccess; }
  cudaError_t fail(cudaError_t error) const;
  cudaError_t fail(cudaError_t error, const Fault& fault) const;
  // The same, for a fault at this call's own line.
  cudaError_t fail(cudaError_t error, const char* kind, const std::string& message,
                   const char* help, const std::vector<Note>& notes = {}) const {
    return fail(error, {kind, site_, message, help, notes});
  }
  // Makes status() return this error, for a failure that is found deep inside the call.
  void refuse(cudaError_t error) const { refusal_ = fail(error); }

  // Returns the handle's stream. If there is no such stream, the fault is reported and the result
  // is null.
  Stream* stream(cudaStream_t handle) const;

  // Adds the call to Counters::calls, if checked code made it.
  void log(const std::string& detail) const;

 private:
  RuntimeLock lock_;
  const char* name_;
  SiteId site_;
  mutable cudaError_t refusal_ = cudaSuccess;
  uint32_t call_depth_ = context.calls().depth;
  const ApiCall* outer_ = std::exchange(innermost_, this);
  static inline thread_local const ApiCall* innermost_ = nullptr;
};

#define WARPUP_API_CALL ::warpup_emu::ApiCall(__func__, WARPUP_CALLER)

}  // namespace warpup_emu
