// What mma.h calls in the emulator's runtime library.
#pragma once

#include <stdint.h>

#include "../for_editors.h"

WARPUP_BEGIN_BOTH_SIDES

namespace warpup_emu {

// The types of a matrix's elements, under the names that PTX has for them.
enum class MatrixElement { f16, bf16, tf32, f32, f64, s8, u8, s32 };
enum class MatrixRole { a, b, accumulator };

// A fragment is one lane's share of a tile. A is m x k, B is k x n, and an accumulator is m x n.
struct FragmentKind {
  MatrixRole role;
  int m, n, k;
  MatrixElement element;
  int length;  // of its array, which may hold the lane's share several times over
};

struct ProductKind {
  FragmentKind d, a, b, c;
};

// `caller` is the instruction in the program that asked for the operation.
void load_fragment(const FragmentKind& kind, void* fragment, const void* tile, unsigned stride,
                   bool is_row_major, const void* caller);
void store_fragment(const FragmentKind& kind, const void* fragment, void* tile, unsigned stride,
                    bool is_row_major, const void* caller);
void multiply_fragments(const ProductKind& kind, void* d, const void* a, const void* b,
                        const void* c, bool saturates, const void* caller);

}  // namespace warpup_emu

WARPUP_END_BOTH_SIDES
