// How a tile of a matrix is spread over the lanes of a warp, and the product of such tiles. Both
// mma.h and the PTX instruction mma use this.
#pragma once

#include <array>

#include "emulator/runtime/launch/whole_warp.hpp"
#include "warpup_emu/wmma/abi.h"

namespace warpup_emu {

inline size_t size_of(MatrixElement element) {
  constexpr std::array<size_t, 8> kSizes = {2, 2, 4, 4, 8, 1, 1, 4};
  return kSizes[static_cast<size_t>(element)];
}

inline size_t rows_of(const FragmentKind& kind) {
  return static_cast<size_t>(kind.role == MatrixRole::b ? kind.k : kind.m);
}
inline size_t columns_of(const FragmentKind& kind) {
  return static_cast<size_t>(kind.role == MatrixRole::a ? kind.k : kind.n);
}

// Where in a stored tile the elements of each lane's fragment belong, as on cards from the A100 on.
class FragmentLayout {
 public:
  // The steps are the distances from one row to the next, and from one column to the next.
  FragmentLayout(const FragmentKind& kind, size_t row_step, size_t column_step);

  // The number of different elements in a fragment.
  size_t share() const { return share_; }
  size_t place(uint32_t lane, size_t element) const {
    return lane / 4 * per_quad_ + lane % 4 * per_lane_ + of_element_[element];
  }

 private:
  size_t share_, per_quad_, per_lane_;
  std::array<size_t, 16> of_element_;
};

// One lane's part in D = A x B + C.
struct ProductPart {
  const ProductKind* kind;
  void* d;
  const void *a, *b, *c;
  bool saturates;
};

// Each lane has brought a ProductPart.
void multiply_tiles(const WholeWarp& warp);

}  // namespace warpup_emu
