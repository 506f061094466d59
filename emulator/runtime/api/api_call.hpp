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

// Holds the lock for one call into the runtime API.
class ApiCall {
 public:
  ApiCall(const char* name, uintptr_t caller);
  ApiCall(const char* name, SiteId site) : name_(name), site_(site) {}
  ~ApiCall() { innermost_ = outer_; }

  // The call whose own code is running, and not a kernel or a host function inside it. May be null.
  static const ApiCall* in_progress();

  const char* name() const { return name_; }
  SiteId site() const { return site_; }

  // What a call returns if it has nothing of its own to complain about.
  cudaError_t status() const;
  bool device_has_failed() const { return the<Errors>().sticky != cudaSuccess; }
  cudaError_t fail(cudaError_t error) const;
  cudaError_t fail(cudaError_t error, const Fault& fault) const;

  // Null, with the fault reported, unless the handle is a live stream.
  Stream* stream(cudaStream_t handle) const;

  // Adds the call to Counters::calls, if checked code made it.
  void narrate(const std::string& detail) const;

 private:
  RuntimeLock lock_;
  const char* name_;
  SiteId site_;
  uint32_t call_depth_ = context.calls().depth;
  const ApiCall* outer_ = std::exchange(innermost_, this);
  static inline thread_local const ApiCall* innermost_ = nullptr;
};

#define WARPUP_API_CALL ::warpup_emu::ApiCall(__func__, WARPUP_CALLER)

}  // namespace warpup_emu
