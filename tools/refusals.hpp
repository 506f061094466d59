// How the tools end when they cannot go on.
#pragma once

#include <cstdio>
#include <exception>

#include "common/core/program.hpp"

namespace warpup {

// Returns the exit code that `work` returns, or that of what it throws.
template <class Work>
int report_refusals(const Work& work) try {
  return work();
} catch (const Refusal& refusal) {
  std::fprintf(stderr, "error: %s\n", refusal.what());
  return refusal.code;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return kCannotRun;
}

}  // namespace warpup
