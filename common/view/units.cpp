#include "common/view/units.hpp"

#include <fmt/format.h>

#include <cmath>

#include "support/text.hpp"

namespace warpup {

std::string three_digits(double value) {
  if (value >= 99.95) return with_commas(static_cast<uint64_t>(std::llround(value)));
  if (value <= 0) return "0";
  return fmt::format("{:.{}f}", value,
                     2 - static_cast<int>(std::floor(std::log10(value * 1.0005))));
}

std::string duration(double seconds) {
  if (seconds < 0.9995e-6) return three_digits(seconds * 1e9) + " ns";
  if (seconds < 0.9995e-3) return three_digits(seconds * 1e6) + " µs";
  return seconds < 0.9995 ? three_digits(seconds * 1e3) + " ms" : three_digits(seconds) + " s";
}

std::string memory_size(double bytes) {
  if (bytes < 0.9995e6) return three_digits(bytes / 1e3) + " kB";
  return bytes < 0.9995e9 ? three_digits(bytes / 1e6) + " MB" : three_digits(bytes / 1e9) + " GB";
}

std::string percent(double share) {
  if (share > 0 && share < 0.0005) return "<0.1%";
  return fmt::format("{:.{}f}%", share * 100, share < 0.0995 ? 1 : 0);
}

std::string relative_error(double error) { return error == 0 ? "0" : fmt::format("{:.1e}", error); }

std::string exact_number(double value, int digits) {
  if (std::isnan(value)) return "NaN";
  return fmt::format("{:.{}g}", value, digits);
}

}  // namespace warpup
