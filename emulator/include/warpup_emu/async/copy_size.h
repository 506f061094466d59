// The size of an asynchronous copy, which may come with a promise about its alignment.
#pragma once

#include "../for_editors.h"
#include "abi.h"

WARPUP_BEGIN_BOTH_SIDES

namespace cuda {

template <size_t Alignment>
struct aligned_size_t {
  static constexpr size_t align = Alignment;
  size_t value;

  explicit constexpr aligned_size_t(size_t bytes) : value(bytes) {}
  constexpr operator size_t() const { return value; }
};

}  // namespace cuda

namespace warpup_emu {

template <class Size>
inline constexpr size_t promised_alignment = 1;
template <size_t Alignment>
inline constexpr size_t promised_alignment<cuda::aligned_size_t<Alignment>> = Alignment;

template <class Size>
void start_copy_alone(void* to, const void* from, Size bytes) {
  start_share_of_copy(to, from, bytes, promised_alignment<Size>, 0, 1);
}

template <class Group, class Size>
void start_copy_in_group(const Group& group, void* to, const void* from, Size bytes) {
  start_share_of_copy(to, from, bytes, promised_alignment<Size>, group.thread_rank(), group.size());
}

}  // namespace warpup_emu

WARPUP_END_BOTH_SIDES
