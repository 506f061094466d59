#include "tools/report/palette.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace warpup::report {

Color heat_color(double share) {
  constexpr std::array<Color, 6> kInferno = {0x0C0826, 0x420A68, 0x932667,
                                             0xDD513A, 0xFCA50A, 0xFCFFA4};
  const double place = std::clamp(share, 0.0, 1.0) * (kInferno.size() - 1);
  const size_t below = std::min(static_cast<size_t>(place), kInferno.size() - 2);
  Color color = 0;
  for (const int shift : {16, 8, 0}) {
    const double from = kInferno[below] >> shift & 0xFF, to = kInferno[below + 1] >> shift & 0xFF;
    color |= static_cast<Color>(std::lround(from + (to - from) * (place - below))) << shift;
  }
  return color;
}

}  // namespace warpup::report
