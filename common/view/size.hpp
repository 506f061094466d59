// Sizes as people type them.
#pragma once

#include <cstdint>
#include <string>

namespace warpup {

// Reads 10000000, 1e7, 10M, 2.5M, 10,000,000, 10_000_000, 10'000'000, 2^24 or 1<<24; k, M and B or
// G are powers of ten. Throws a Refusal that names what is wrong with anything else.
uint64_t parse_size(const std::string& text);

// A sweep has every power of ten between these.
constexpr uint64_t kSweepStart = 1000, kSweepEnd = 1'000'000'000;

// The last size of a sweep that is to go no further than `text`.
uint64_t parse_sweep_end(const std::string& text);

// "1e7" for a large power of ten, and otherwise digits with commas.
std::string short_size(uint64_t n);

}  // namespace warpup
