// Asynchronous copies to shared memory that the threads of a group make together.
#pragma once

#include "../cooperative_groups.h"
#include "../warpup_emu/async/copy_size.h"
#include "../warpup_emu/for_editors.h"

WARPUP_BEGIN_BOTH_SIDES

namespace cooperative_groups {

template <class Group, class T, class Size>
void memcpy_async(const Group& group, T* to, const T* from, const Size& bytes) {
  ::warpup_emu::start_copy_in_group(group, to, from, bytes);
  ::warpup_emu::commit_copies();
}

// Here the sizes are numbers of elements, and the smaller one counts.
template <class Group, class T, class ToCount, class FromCount>
void memcpy_async(const Group& group, T* to, const ToCount& room, const T* from,
                  const FromCount& count) {
  memcpy_async(group, to, from, min(size_t(room), size_t(count)) * sizeof(T));
}

template <unsigned CopiesLeftOut, class Group>
void wait_prior(const Group& group) {
  ::warpup_emu::wait_for_copies(CopiesLeftOut);
  group.sync();
}

template <class Group>
void wait(const Group& group) {
  wait_prior<0>(group);
}

}  // namespace cooperative_groups

WARPUP_END_BOTH_SIDES
