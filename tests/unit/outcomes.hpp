// What the tests of verification share.
#pragma once

#include <doctest/doctest.h>

#include <cstring>

#include "common/run/buffer.hpp"
#include "common/run/verification.hpp"

using namespace warpup;

inline Outcome verify_row(const Row& row) {
  return verify_cases(row, row.checking.small, [&](const Case& inputs) {
    return run_and_verify(row, *row.prepare(inputs), 2);
  });
}

inline void unwrite(float* first, size_t count) {
  std::memset(first, kPoison, count * sizeof(float));
}

inline void check_wrong(const Outcome& outcome, const std::string& pattern) {
  CHECK(outcome.kind == Outcome::wrong);
  CHECK_MESSAGE(outcome.pattern.find(pattern) != std::string::npos, outcome.pattern);
}
