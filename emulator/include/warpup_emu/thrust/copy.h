// thrust::copy, which alone among the algorithms can take one range from each side.
#pragma once

#include "execution.h"

namespace thrust::detail::run {

template <class In, class Out>
inline constexpr bool is_plain_copy = is_contiguous<In>&& is_contiguous<Out>&&
    std::is_same_v<iterator_value_t<In>, iterator_value_t<Out>>&&
        std::is_trivially_copyable_v<iterator_value_t<In>>;

template <class In, class Out>
Out copy_in_turn(In in, In end, Out out) {
  for (; in != end; ++in, ++out) *out = *in;
  return out;
}

template <bool G, class In, class Out>
Out copy(const Call<G>& call, In first, In last, Out out) {
  if constexpr (!can_jump<In>) {
    detail::check_range(call, out, 0);
    return detail::reached(call, out, run::copy_in_turn(first, last, detail::raw(out)));
  } else {
    const ptrdiff_t count = detail::length(call, first, last);
    if constexpr (is_plain_copy<In, Out>) {
      if (count > 0 && !::warpup_emu::is_on_device()) {
        detail::check_range(call, out, count);
        const size_t bytes = count * sizeof(iterator_value_t<In>);
        if constexpr (G)
          cccl::copy_bytes(call, detail::raw(out), detail::raw(first), bytes);
        else
          memmove(detail::raw(out), detail::raw(first), bytes);
        return out + count;
      }
    }
    detail::each(
        call, count, [](auto&& from, auto&& to) { to = from; }, first, out);
    return detail::after(out, count);
  }
}

// Either end of a plain copy between the sides may be a raw pointer to the GPU's memory, because
// Thrust makes it with cudaMemcpy.
template <class T>
void check_either_side(const cccl::Call& call, const T* first, ptrdiff_t count) {
  cccl::check_range({call.name, call.stream, cccl::is_in_gpu_memory(first)}, first, count,
                    sizeof(T));
}

template <class In, class Out>
Out download(const GpuCall& call, In first, In last, Out out) {
  using Value = iterator_value_t<In>;
  const ptrdiff_t count = detail::length(call, first, last);
  if (count == 0) return out;
  if constexpr (is_plain_copy<In, Out>) {
    run::check_either_side(call, detail::raw(out), count);
    cccl::copy_bytes(call, detail::raw(out), detail::raw(first), count * sizeof(Value));
    return out + count;
  } else {
    const SerialCall on_host(call.name);
    const Scratch<Value> arrived(on_host, count);
    if constexpr (is_contiguous<In>) {
      cccl::copy_bytes(call, arrived.data(), detail::raw(first), count * sizeof(Value));
    } else {
      const Scratch<Value> computed(call, count);
      run::copy(call, first, last, computed.data());
      cccl::copy_bytes(call, arrived.data(), computed.data(), count * sizeof(Value));
    }
    cccl::wait_for_call(call);
    return run::copy(on_host, arrived.data(), arrived.data() + count, out);
  }
}

template <class In, class Out>
Out upload(const GpuCall& call, In first, In last, Out out) {
  using Value = std::conditional_t<is_contiguous<Out>, iterator_value_t<Out>, iterator_value_t<In>>;
  if constexpr (!can_jump<In>) {
    const std::vector<iterator_value_t<In>> all(first, last);
    return run::upload(call, all.begin(), all.end(), out);
  } else {
    const ptrdiff_t count = last - first;
    cccl::check_length(call, count);
    if (count == 0) return out;
    detail::check_range(call, out, count);
    if constexpr (is_plain_copy<In, Out>) {
      run::check_either_side(call, detail::raw(first), count);
      cccl::copy_bytes(call, detail::raw(out), detail::raw(first), count * sizeof(Value));
    } else {
      const SerialCall on_host(call.name);
      const Scratch<Value> staged(on_host, count);
      detail::each(
          on_host, count,
          [](auto&& from, Value& to) { ::new (static_cast<void*>(&to)) Value(from); }, first,
          staged.data());
      if constexpr (is_contiguous<Out>) {
        cccl::copy_bytes(call, detail::raw(out), staged.data(), count * sizeof(Value));
      } else {
        const Scratch<Value> arrived(call, count);
        cccl::copy_bytes(call, arrived.data(), staged.data(), count * sizeof(Value));
        run::copy(call, arrived.data(), arrived.data() + count, out);
      }
    }
    return out + count;
  }
}

// A copy with no policy, whose iterators say where each range is. It has ended when this returns.
template <class In, class Out>
Out copy_anywhere(const char* name, In first, In last, Out out) {
  constexpr int kFrom = side_of<In>, kTo = side_of<Out>;
  if constexpr ((kFrom | kTo) == kHost) {
    return run::copy(SerialCall(name), first, last, out);
  } else {
    const GpuCall call(name);
    if (!call.is_for_gpu) return run::copy_in_turn(detail::raw(first), detail::raw(last), out);
    cccl::begin_call(call);
    const Out end = [&] {
      if constexpr (kFrom == kHost)
        return run::upload(call, first, last, out);
      else if constexpr (kTo == kHost)
        return run::download(call, first, last, out);
      else
        return run::copy(call, first, last, out);
    }();
    cccl::wait_for_call(call);
    return end;
  }
}

}  // namespace thrust::detail::run
