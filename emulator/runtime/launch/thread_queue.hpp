// The threads of a block that wait for their turn, first come first served.
#pragma once

#include <array>
#include <cstdint>

namespace warpup_emu {

constexpr uint32_t kMaxThreadsPerBlock = 1024;

struct GpuThread;

class ThreadQueue {
 public:
  bool empty() const { return first_ == end_; }
  uint32_t size() const { return end_ - first_; }
  void clear() { first_ = end_ = 0; }
  void push_back(GpuThread* thread) { threads_[end_++ % threads_.size()] = thread; }
  GpuThread& take_first() { return *threads_[first_++ % threads_.size()]; }

 private:
  uint32_t first_ = 0, end_ = 0;
  std::array<GpuThread*, kMaxThreadsPerBlock> threads_;
};

}  // namespace warpup_emu
