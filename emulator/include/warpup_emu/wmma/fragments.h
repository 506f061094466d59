// The fragments of nvcuda::wmma, and the functions that a warp calls on them.
#pragma once

#include <type_traits>

#include "../../cuda_bf16.h"
#include "../for_editors.h"
#include "../unchecked.h"
#include "abi.h"

WARPUP_BEGIN_BOTH_SIDES

namespace nvcuda::wmma {

struct matrix_a;
struct matrix_b;
struct accumulator;
struct row_major;
struct col_major;
enum layout_t { mem_row_major, mem_col_major };

namespace precision {
struct tf32;
}  // namespace precision

namespace experimental::precision {
struct u4;
struct s4;
struct b1;
}  // namespace experimental::precision

}  // namespace nvcuda::wmma

namespace warpup_emu {

template <class T, class... Choices>
inline constexpr bool is_any_of = (std::is_same_v<T, Choices> || ...);

template <class T>
constexpr MatrixElement matrix_element() {
  return std::is_same_v<T, __half>                          ? MatrixElement::f16
         : std::is_same_v<T, __nv_bfloat16>                 ? MatrixElement::bf16
         : std::is_same_v<T, nvcuda::wmma::precision::tf32> ? MatrixElement::tf32
         : std::is_same_v<T, double>                        ? MatrixElement::f64
         : std::is_same_v<T, signed char>                   ? MatrixElement::s8
         : std::is_same_v<T, unsigned char>                 ? MatrixElement::u8
         : std::is_same_v<T, int>                           ? MatrixElement::s32
                                                            : MatrixElement::f32;
}

template <class Use, int m, int n, int k, class T>
constexpr bool is_fragment_of_cuda() {
  constexpr bool kIsSum = std::is_same_v<Use, nvcuda::wmma::accumulator>;
  if (m == 8 && n == 8 && k == 4) return std::is_same_v<T, double>;
  if (m == 16 && n == 16 && k == 8)
    return kIsSum ? std::is_same_v<T, float> : std::is_same_v<T, nvcuda::wmma::precision::tf32>;
  if (m * n != 256 || m < 8 || n < 8 || k != 16) return false;
  return kIsSum ? is_any_of<T, __half, float, int>
                : is_any_of<T, __half, __nv_bfloat16, signed char, unsigned char>;
}

template <class Use, int m, int n, int k, class T>
constexpr FragmentKind fragment_kind() {
  if (std::is_same_v<Use, nvcuda::wmma::accumulator>)
    return {MatrixRole::accumulator, m, n, k, matrix_element<T>(), m * n / 32};
  constexpr bool kIsA = std::is_same_v<Use, nvcuda::wmma::matrix_a>;
  const int length = std::is_same_v<T, __half> ? 16 : (kIsA ? m : n) * k / 32;
  return {kIsA ? MatrixRole::a : MatrixRole::b, m, n, k, matrix_element<T>(), length};
}

// Whether tensor cores multiply elements of type T, add a C, and give a D.
template <class D, class T, class C>
inline constexpr bool is_product_of_cuda =
    std::is_same_v<T, __half> ? is_any_of<D, __half, float>&& is_any_of<C, __half, float>
    : is_any_of<T, signed char, unsigned char> ? std::is_same_v<D, int>&& std::is_same_v<C, int>
    : std::is_same_v<T, double>                ? true
                                : std::is_same_v<D, float>&& std::is_same_v<C, float>;

}  // namespace warpup_emu

namespace nvcuda::wmma {

template <class Use, int m, int n, int k, class T, class Layout = void>
class fragment {
  static constexpr bool kIsNarrow = m == 8 && n == 8 && (k == 32 || k == 128);
  static_assert(!kIsNarrow, "warpup-unsupported: tensor cores for integers of fewer than 8 bits");
  static_assert(
      kIsNarrow || ::warpup_emu::is_fragment_of_cuda<Use, m, n, k, T>(),
      "tensor cores have no fragment of this shape and type; the usual one is 16, 16, 16, "
      "with half for matrix_a and matrix_b, and float for the accumulator");
  static_assert(
      std::is_same_v<Use, accumulator> ? std::is_void_v<Layout>
                                       : ::warpup_emu::is_any_of<Layout, row_major, col_major>,
      "matrix_a and matrix_b need row_major or col_major, and an accumulator takes neither");

 public:
  static constexpr ::warpup_emu::FragmentKind kKind =
      ::warpup_emu::fragment_kind<Use, m, n, k, T>();
  using element_type = T;
  using storage_element_type = std::conditional_t<std::is_same_v<T, precision::tf32>, float, T>;
  enum { num_elements = kKind.length, num_storage_elements = kKind.length };

  alignas(16) storage_element_type x[num_elements];
};

// Rounds to 10 bits after the binary point. A tie goes away from zero.
WARPUP_UNCHECKED inline float __float_to_tf32(float value) {
  if (__builtin_isnan(value)) return value;
  return __builtin_bit_cast(float, (__builtin_bit_cast(unsigned, value) + 0x1000) & ~0x1FFFU);
}

template <class Fragment>
void fill_fragment(Fragment& tile, typename Fragment::storage_element_type value) {
  for (int i = 0; i < Fragment::num_elements; ++i) tile.x[i] = value;
}

// These need no hooks, because the runtime announces every access that it makes for them.
template <class Use, int m, int n, int k, class T, class Layout>
WARPUP_UNCHECKED void load_matrix_sync(
    fragment<Use, m, n, k, T, Layout>& tile,
    const typename fragment<Use, m, n, k, T, Layout>::storage_element_type* from, unsigned stride) {
  static_assert(!std::is_same_v<Use, accumulator>,
                "loading an accumulator takes a fourth argument: mem_row_major or mem_col_major");
  ::warpup_emu::load_fragment(tile.kKind, tile.x, from, stride, std::is_same_v<Layout, row_major>,
                              __builtin_return_address(0));
}

template <int m, int n, int k, class T>
WARPUP_UNCHECKED void load_matrix_sync(fragment<accumulator, m, n, k, T>& tile, const T* from,
                                       unsigned stride, layout_t layout) {
  ::warpup_emu::load_fragment(tile.kKind, tile.x, from, stride, layout == mem_row_major,
                              __builtin_return_address(0));
}

template <int m, int n, int k, class T>
WARPUP_UNCHECKED void store_matrix_sync(T* to, const fragment<accumulator, m, n, k, T>& tile,
                                        unsigned stride, layout_t layout) {
  ::warpup_emu::store_fragment(tile.kKind, tile.x, to, stride, layout == mem_row_major,
                               __builtin_return_address(0));
}

template <int m, int n, int k, class D, class T, class C, class LayoutA, class LayoutB>
WARPUP_UNCHECKED void mma_sync(fragment<accumulator, m, n, k, D>& d,
                               const fragment<matrix_a, m, n, k, T, LayoutA>& a,
                               const fragment<matrix_b, m, n, k, T, LayoutB>& b,
                               const fragment<accumulator, m, n, k, C>& c, bool saturates = false) {
  static_assert(::warpup_emu::is_product_of_cuda<D, T, C>,
                "half is added up in half or float, bfloat16 in float, and 8-bit integers in int");
  static constexpr ::warpup_emu::ProductKind kKind = {
      ::warpup_emu::fragment_kind<accumulator, m, n, k, D>(),
      ::warpup_emu::fragment_kind<matrix_a, m, n, k, T>(),
      ::warpup_emu::fragment_kind<matrix_b, m, n, k, T>(),
      ::warpup_emu::fragment_kind<accumulator, m, n, k, C>()};
  ::warpup_emu::multiply_fragments(kKind, d.x, a.x, b.x, c.x, saturates,
                                   __builtin_return_address(0));
}

}  // namespace nvcuda::wmma

WARPUP_END_BOTH_SIDES
