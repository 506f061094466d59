// cuda::pipeline. One that a single thread owns counts that thread's groups of copies. One that a
// block shares has two barriers for each stage: the stage is filled, and it is free again.
#pragma once

#include "../../cuda_runtime.h"
#include "../for_editors.h"
#include "barrier.h"

WARPUP_BEGIN_BOTH_SIDES

namespace cuda {

enum class pipeline_role { producer, consumer };

template <thread_scope Scope, uint8_t Stages>
struct pipeline_shared_state {
  ::warpup_emu::BarrierWord filled[Stages], freed[Stages];
  unsigned users;
};

template <thread_scope Scope>
class pipeline {
 public:
  // Each thread of the group calls this. A thread may be both a producer and a consumer.
  template <class Group, uint8_t Stages>
  pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state, size_t producers,
           size_t consumers)
      : filled_(state->filled), freed_(state->freed), users_(&state->users), stages_(Stages) {
    if (group.thread_rank() == 0) {
      state->users = group.size();
      for (unsigned stage = 0; stage < Stages; ++stage) {
        ::warpup_emu::init_barrier(filled_ + stage, static_cast<ptrdiff_t>(producers));
        ::warpup_emu::init_barrier(freed_ + stage, static_cast<ptrdiff_t>(consumers));
      }
    }
    group.sync();
  }
  pipeline(pipeline&&) noexcept = default;

  void producer_acquire() {
    if (produced_ >= stages_)
      ::warpup_emu::wait_for_phase(freed_ + produced_ % stages_, produced_ / stages_ - 1, true);
  }
  void producer_commit() {
    ::warpup_emu::tie_copies_to_barrier(filled_ + produced_ % stages_);
    ::warpup_emu::arrive_at_barrier(filled_ + produced_++ % stages_, 1, false);
  }
  void consumer_wait() {
    ::warpup_emu::wait_for_phase(filled_ + consumed_ % stages_, consumed_ / stages_, true);
  }
  void consumer_release() {
    ::warpup_emu::arrive_at_barrier(freed_ + consumed_++ % stages_, 1, false);
  }
  // Returns whether this thread was the last one to use the pipeline.
  bool quit() { return atomicSub(users_, 1U) == 1; }

 private:
  ::warpup_emu::BarrierWord *filled_, *freed_;
  unsigned* users_;
  size_t stages_, produced_ = 0, consumed_ = 0;
};

template <>
class pipeline<thread_scope_thread> {
 public:
  void producer_acquire() {}
  void producer_commit() {
    ::warpup_emu::commit_copies();
    ++waiting_;
  }
  void consumer_wait() {
    if (waiting_ > 0) wait_until_left(waiting_ - 1);
  }
  void consumer_release() {}
  bool quit() { return true; }

  void wait_until_left(size_t stages) {
    ::warpup_emu::wait_for_copies(stages);
    if (stages < waiting_) waiting_ = stages;
  }

 private:
  size_t waiting_ = 0;  // stages that are committed, and not waited for
};

inline pipeline<thread_scope_thread> make_pipeline() { return {}; }

template <class Group, thread_scope Scope, uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state) {
  return {group, state, group.size(), group.size()};
}

template <class Group, thread_scope Scope, uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                              size_t producers) {
  return {group, state, producers, group.size() - producers};
}

template <class Group, thread_scope Scope, uint8_t Stages>
pipeline<Scope> make_pipeline(const Group& group, pipeline_shared_state<Scope, Stages>* state,
                              pipeline_role role) {
  if (group.thread_rank() == 0) state->users = 0;
  group.sync();
  if (role == pipeline_role::producer) atomicAdd(&state->users, 1U);
  group.sync();
  const size_t producers = state->users;
  group.sync();
  return make_pipeline(group, state, producers);
}

template <uint8_t StagesLeftOut>
void pipeline_consumer_wait_prior(pipeline<thread_scope_thread>& stages) {
  stages.wait_until_left(StagesLeftOut);
}

template <thread_scope Scope>
void pipeline_producer_commit(pipeline<thread_scope_thread>&, barrier<Scope>& done) {
  ::warpup_emu::tie_copies_to_barrier(word_of(done));
}

template <class Size, thread_scope Scope>
async_contract_fulfillment memcpy_async(void* to, const void* from, Size bytes, pipeline<Scope>&) {
  ::warpup_emu::start_copy_alone(to, from, bytes);
  return async_contract_fulfillment::async;
}

template <class Group, class Size, thread_scope Scope>
async_contract_fulfillment memcpy_async(const Group& group, void* to, const void* from, Size bytes,
                                        pipeline<Scope>&) {
  ::warpup_emu::start_copy_in_group(group, to, from, bytes);
  return async_contract_fulfillment::async;
}

}  // namespace cuda

WARPUP_END_BOTH_SIDES
