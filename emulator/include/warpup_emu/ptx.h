// What the rewriter makes of inline PTX, and the conversions between kinds of addresses.
#pragma once

#include <stddef.h>
#include <stdint.h>

#include <type_traits>

#include "unchecked.h"

namespace warpup_emu {

enum class MemorySpace { global, shared, constant, local };
MemorySpace memory_space_of(const void* pointer);
size_t shared_address_of(const void* pointer);
void* pointer_to_shared(size_t shared_address);

#ifndef __CUDA__  // clang's own CUDA mode, in an editor, has no variadic functions
// `statement` is the operands' constraints, each followed by a comma, then a colon, and then the
// instructions. A uint64_t follows for each operand: an output's address, or an input's bits.
void interpret_ptx(const char* statement, ...);

// This has hooks, which makes the `asm` statement a frame that reports can name.
template <class... Operands>
void run_ptx(const char* statement, Operands... operands) {
  interpret_ptx(statement, operands...);
}
#endif

template <char Letter, class T>
constexpr bool fits_constraint() {
  constexpr size_t kSize = Letter == 'h' ? 2 : Letter == 'l' || Letter == 'd' ? 8 : 4;
  return std::is_scalar_v<T> && std::is_floating_point_v<T> == (Letter == 'f' || Letter == 'd') &&
         (Letter == 'n' || sizeof(T) == kSize);
}

#define WARPUP_REQUIRE_FIT                                                                \
  static_assert(                                                                          \
      fits_constraint<Letter, T>(),                                                       \
      "an operand of asm does not fit its constraint: h is for 16 bits, r for 32, l for " \
      "64 or a pointer, f for a float, and d for a double")

template <char Letter, class T>
WARPUP_UNCHECKED uint64_t ptx_input(T value) {
  WARPUP_REQUIRE_FIT;
  if constexpr (std::is_floating_point_v<T>)
    return __builtin_bit_cast(std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>, value);
  else
    return (uint64_t)value;
}

template <char Letter, class T>
WARPUP_UNCHECKED uint64_t ptx_output(T& variable) {
  WARPUP_REQUIRE_FIT;
  static_assert(!std::is_const_v<T>, "an output of asm cannot be const");
  return reinterpret_cast<uintptr_t>(&variable);
}
#undef WARPUP_REQUIRE_FIT

}  // namespace warpup_emu

inline size_t __cvta_generic_to_shared(const void* pointer) {
  return ::warpup_emu::shared_address_of(pointer);
}
inline void* __cvta_shared_to_generic(size_t address) {
  return ::warpup_emu::pointer_to_shared(address);
}
inline size_t __cvta_generic_to_global(const void* pointer) {
  return reinterpret_cast<size_t>(pointer);
}
inline void* __cvta_global_to_generic(size_t address) {
  return reinterpret_cast<void*>(address);  // NOLINT(performance-no-int-to-ptr)
}

#define WARPUP_SPACE_TEST(name, space)                                                 \
  inline unsigned name(const void* pointer) {                                          \
    return ::warpup_emu::memory_space_of(pointer) == ::warpup_emu::MemorySpace::space; \
  }
WARPUP_SPACE_TEST(__isGlobal, global)
WARPUP_SPACE_TEST(__isShared, shared)
WARPUP_SPACE_TEST(__isConstant, constant)
WARPUP_SPACE_TEST(__isLocal, local)
#undef WARPUP_SPACE_TEST
