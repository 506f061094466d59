// cuda::atomic and cuda::atomic_ref. A release is a fence and then the atomic, and a load is a read
// through volatile, so the emulator orders these as it does __threadfence() and the old atomics.
#pragma once

#include "basics.h"
#include "warpup_emu/abi.h"
#include "warpup_emu/thread_scope.h"

namespace cuda {

enum memory_order {
  memory_order_relaxed,
  memory_order_consume,
  memory_order_acquire,
  memory_order_release,
  memory_order_acq_rel,
  memory_order_seq_cst,
};

inline void atomic_thread_fence(memory_order order, thread_scope scope = thread_scope_system) {
  if (!::warpup_emu::is_on_device()) return __atomic_thread_fence(__ATOMIC_SEQ_CST);
  if (order >= memory_order_release && scope != thread_scope_thread)
    ::warpup_emu::fence(scope != thread_scope_block);
}

inline void atomic_signal_fence(memory_order) {}

namespace atomics {

// The operations on the T at `Owner::address()`.
template <class Owner, class T, thread_scope kScope>
class Operations {
  using Kind = ::warpup_emu::AtomicKind;
  using Step = std::conditional_t<std::is_pointer_v<T>, std::ptrdiff_t, T>;
  using Bits = std::conditional_t<
      sizeof(T) == 1, std::uint8_t,
      std::conditional_t<sizeof(T) == 2, std::uint16_t,
                         std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>>>;
  static_assert(sizeof(Bits) == sizeof(T),
                "warpup-unsupported: an atomic that is not of 1, 2, 4 or 8 bytes");

 public:
  using value_type = T;
  static constexpr bool is_always_lock_free = true;
  bool is_lock_free() const volatile { return true; }

  T load(memory_order = memory_order_seq_cst) const volatile {
    const Bits bits = ::warpup_emu::is_on_device() ? *static_cast<volatile Bits*>(place())
                                                   : __atomic_load_n(place(), __ATOMIC_SEQ_CST);
    return __builtin_bit_cast(T, bits);
  }
  operator T() const volatile { return load(); }

  // What a store replaces need not have been set, so it is never looked at.
  void store(T value, memory_order order = memory_order_seq_cst) const volatile {
    Bits bits = __builtin_bit_cast(Bits, value), replaced = 0;
    if (!::warpup_emu::is_on_device()) return __atomic_store_n(place(), bits, __ATOMIC_SEQ_CST);
    atomic_thread_fence(order, kScope);
    ::warpup_emu::begin_atomic(place(), &replaced, sizeof(T), Kind::replaces);
    ::warpup_emu::end_atomic(place(), &bits, sizeof(T));
  }

  T exchange(T value, memory_order order = memory_order_seq_cst) const volatile {
    return update(Kind::replaces, order, [&](T) { return value; });
  }

  bool compare_exchange_strong(T& expected, T value, memory_order order = memory_order_seq_cst,
                               memory_order = memory_order_relaxed) const volatile {
    const Bits wanted = __builtin_bit_cast(Bits, expected);
    const T found = update(Kind::updates, order, [&](T old) {
      return __builtin_bit_cast(Bits, old) == wanted ? value : old;
    });
    if (__builtin_bit_cast(Bits, found) == wanted) return true;
    expected = found;
    return false;
  }
  bool compare_exchange_weak(T& expected, T value, memory_order order = memory_order_seq_cst,
                             memory_order = memory_order_relaxed) const volatile {
    return compare_exchange_strong(expected, value, order);
  }

#define WARPUP_FETCH(name, kind, result)                                         \
  T name(Step value, memory_order order = memory_order_seq_cst) const volatile { \
    return update(Kind::kind, order, [&](T old) -> T { return result; });        \
  }
  WARPUP_FETCH(fetch_add, counts, old + value)
  WARPUP_FETCH(fetch_sub, counts, old - value)
  WARPUP_FETCH(fetch_and, updates, old& value)
  WARPUP_FETCH(fetch_or, updates, old | value)
  WARPUP_FETCH(fetch_xor, counts, old ^ value)
  WARPUP_FETCH(fetch_min, updates, value < old ? value : old)
  WARPUP_FETCH(fetch_max, updates, old < value ? value : old)
#undef WARPUP_FETCH

  T operator++(int) const volatile { return fetch_add(1); }
  T operator--(int) const volatile { return fetch_sub(1); }
  T operator++() const volatile { return fetch_add(1) + 1; }
  T operator--() const volatile { return fetch_sub(1) - 1; }
  T operator+=(Step value) const volatile { return fetch_add(value) + value; }
  T operator-=(Step value) const volatile { return fetch_sub(value) - value; }
  T operator&=(Step value) const volatile { return fetch_and(value) & value; }
  T operator|=(Step value) const volatile { return fetch_or(value) | value; }
  T operator^=(Step value) const volatile { return fetch_xor(value) ^ value; }

  void wait(T old, memory_order = memory_order_seq_cst) const volatile {
    while (load() == old) continue;
  }
  void notify_one() const volatile {}
  void notify_all() const volatile {}

 private:
  Bits* place() const volatile {
    return reinterpret_cast<Bits*>(
        const_cast<Owner*>(static_cast<const volatile Owner*>(this))->address());
  }

  template <class Change>
  T update(Kind kind, memory_order order, Change change) const volatile {
    Bits old = 0, next = 0;
    if (::warpup_emu::is_on_device()) {
      atomic_thread_fence(order, kScope);
      ::warpup_emu::begin_atomic(place(), &old, sizeof(T), kind);
      next = __builtin_bit_cast(Bits, change(__builtin_bit_cast(T, old)));
      ::warpup_emu::end_atomic(place(), &next, sizeof(T));
    } else {
      old = __atomic_load_n(place(), __ATOMIC_SEQ_CST);
      do {
        next = __builtin_bit_cast(Bits, change(__builtin_bit_cast(T, old)));
      } while (!__atomic_compare_exchange_n(place(), &old, next, false, __ATOMIC_SEQ_CST,
                                            __ATOMIC_SEQ_CST));
    }
    return __builtin_bit_cast(T, old);
  }
};

}  // namespace atomics

template <class T, thread_scope kScope = thread_scope_system>
class atomic : public atomics::Operations<atomic<T, kScope>, T, kScope> {
 public:
  atomic() = default;
  constexpr atomic(T value) : value_(value) {}
  atomic(const atomic&) = delete;
  atomic& operator=(const atomic&) = delete;
  T operator=(T value) {
    this->store(value);
    return value;
  }

 private:
  friend atomics::Operations<atomic, T, kScope>;
  T* address() const { return const_cast<T*>(&value_); }

  alignas(sizeof(T)) T value_;
};

template <class T, thread_scope kScope = thread_scope_system>
class atomic_ref : public atomics::Operations<atomic_ref<T, kScope>, T, kScope> {
 public:
  static constexpr size_t required_alignment = sizeof(T);

  explicit atomic_ref(T& object) : object_(&object) {}
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;
  T operator=(T value) const {
    this->store(value);
    return value;
  }

 private:
  friend atomics::Operations<atomic_ref, T, kScope>;
  std::remove_const_t<T>* address() const { return const_cast<std::remove_const_t<T>*>(object_); }

  T* object_;
};

namespace std {

using cuda::atomic, cuda::atomic_ref, cuda::atomic_signal_fence, cuda::atomic_thread_fence;
using cuda::memory_order, cuda::memory_order_acq_rel, cuda::memory_order_acquire;
using cuda::memory_order_consume, cuda::memory_order_relaxed, cuda::memory_order_release;
using cuda::memory_order_seq_cst;
using cuda::thread_scope, cuda::thread_scope_block, cuda::thread_scope_device;
using cuda::thread_scope_system, cuda::thread_scope_thread;

using atomic_bool = atomic<bool>;
using atomic_int = atomic<int>;
using atomic_uint = atomic<unsigned>;
using atomic_size_t = atomic<size_t>;

class atomic_flag {
 public:
  atomic_flag() = default;
  constexpr atomic_flag(bool is_set) : word_(is_set) {}
  bool test(memory_order order = memory_order_seq_cst) const { return word_.load(order) != 0; }
  bool test_and_set(memory_order order = memory_order_seq_cst) {
    return word_.exchange(1, order) != 0;
  }
  void clear(memory_order order = memory_order_seq_cst) { word_.store(0, order); }

 private:
  atomic<int> word_;
};

}  // namespace std
}  // namespace cuda
