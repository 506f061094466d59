// The C-like functions for asynchronous copies, and for the barriers that can wait for them.
#pragma once

#include "../for_editors.h"
#include "abi.h"

WARPUP_BEGIN_BOTH_SIDES

inline void __pipeline_memcpy_async(void* to, const void* from, size_t bytes, size_t zeros = 0) {
  ::warpup_emu::start_copy(to, from, bytes, bytes - zeros);
}
inline void __pipeline_commit() { ::warpup_emu::commit_copies(); }
inline void __pipeline_wait_prior(size_t groups) { ::warpup_emu::wait_for_copies(groups); }

using __mbarrier_t = ::warpup_emu::BarrierWord;
using __mbarrier_token_t = uint64_t;

inline uint32_t __mbarrier_maximum_count() { return (1U << 20) - 1; }
inline void __mbarrier_init(__mbarrier_t* barrier, uint32_t expected) {
  ::warpup_emu::init_barrier(barrier, expected);
}
inline void __mbarrier_inval(__mbarrier_t* barrier) { *barrier = 0; }
inline __mbarrier_token_t __mbarrier_arrive(__mbarrier_t* barrier) {
  return ::warpup_emu::arrive_at_barrier(barrier, 1, false);
}
inline __mbarrier_token_t __mbarrier_arrive_and_drop(__mbarrier_t* barrier) {
  return ::warpup_emu::arrive_at_barrier(barrier, 1, true);
}
inline bool __mbarrier_test_wait(__mbarrier_t* barrier, __mbarrier_token_t token) {
  return ::warpup_emu::wait_for_phase(barrier, token, false);
}
inline bool __mbarrier_try_wait(__mbarrier_t* barrier, __mbarrier_token_t token, uint32_t) {
  return __mbarrier_test_wait(barrier, token);
}
inline bool __mbarrier_test_wait_parity(__mbarrier_t* barrier, bool is_odd) {
  return __mbarrier_test_wait(barrier, ::warpup_emu::phase_with_parity(barrier, is_odd));
}
inline bool __mbarrier_try_wait_parity(__mbarrier_t* barrier, bool is_odd, uint32_t) {
  return __mbarrier_test_wait_parity(barrier, is_odd);
}
inline void __pipeline_arrive_on(__mbarrier_t* barrier) {
  ::warpup_emu::tie_copies_to_barrier(barrier);
}

WARPUP_END_BOTH_SIDES
