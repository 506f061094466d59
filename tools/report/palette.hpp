// The colors of all charts. They are Okabe and Ito's, with two of Paul Tol's, and so stay apart for
// color-blind readers. Lines differ in their markers too.
#pragma once

#include <cstdint>

namespace warpup::report {

using Color = uint32_t;  // 0xRRGGBB

constexpr Color kSky = 0x56B4E9, kBlue = 0x0072B2, kGreen = 0x009E73, kOrange = 0xE69F00,
                kVermilion = 0xD55E00, kPink = 0xCC79A7, kWine = 0x882255, kIndigo = 0x332288;
constexpr Color kInk = 0x1B1F24, kGray = 0x59636E, kFaint = 0xE3E6EA, kWhite = 0xFFFFFF;
constexpr Color kStriped = 0x010203;  // svg.cpp fills a shape of this color with gray stripes

// gnuplot's filled point types. One less is the same shape, hollow.
enum Marker { kSquare = 5, kCircle = 7, kTriangle = 9, kWedge = 11, kDiamond = 13 };

struct Style {
  Color color;
  Marker marker;
};

// From dark through red to light, for 0 to 1.
Color heat_color(double share);

}  // namespace warpup::report
