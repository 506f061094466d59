// cuda::barrier, and the copies that it waits for.
#pragma once

#include "../for_editors.h"
#include "../libcudacxx/atomic.h"  // as on a GPU, where programs count on it
#include "../thread_scope.h"
#include "copy_size.h"

WARPUP_BEGIN_BOTH_SIDES

namespace cuda {

enum class async_contract_fulfillment { none, async };

template <thread_scope Scope, class Completion = void>
class barrier {
  static_assert(::std::is_void_v<Completion>,
                "warpup-unsupported: a cuda::barrier with a completion function");

 public:
  using arrival_token = uint64_t;

  barrier() = default;
  explicit barrier(ptrdiff_t expected) { init(this, expected); }
  barrier(const barrier&) = delete;
  barrier& operator=(const barrier&) = delete;

  friend void init(barrier* self, ptrdiff_t expected) {
    ::warpup_emu::init_barrier(&self->word_, expected);
  }
  friend ::warpup_emu::BarrierWord* word_of(barrier& self) { return &self.word_; }
  static constexpr ptrdiff_t max() { return (1 << 20) - 1; }

  arrival_token arrive(ptrdiff_t count = 1) {
    return ::warpup_emu::arrive_at_barrier(&word_, count, false);
  }
  void arrive_and_drop() { ::warpup_emu::arrive_at_barrier(&word_, 1, true); }
  void arrive_and_wait() { wait(arrive()); }
  void wait(arrival_token&& token) const { ::warpup_emu::wait_for_phase(&word_, token, true); }
  void wait_parity(bool is_odd) const { wait(::warpup_emu::phase_with_parity(&word_, is_odd)); }

 private:
  ::warpup_emu::BarrierWord word_;
};

template <class Size, thread_scope Scope>
async_contract_fulfillment memcpy_async(void* to, const void* from, Size bytes,
                                        barrier<Scope>& done) {
  ::warpup_emu::start_copy_alone(to, from, bytes);
  ::warpup_emu::tie_copies_to_barrier(word_of(done));
  return async_contract_fulfillment::async;
}

template <class Group, class Size, thread_scope Scope>
async_contract_fulfillment memcpy_async(const Group& group, void* to, const void* from, Size bytes,
                                        barrier<Scope>& done) {
  ::warpup_emu::start_copy_in_group(group, to, from, bytes);
  ::warpup_emu::tie_copies_to_barrier(word_of(done));
  return async_contract_fulfillment::async;
}

}  // namespace cuda

WARPUP_END_BOTH_SIDES
