// Marks a function in a header that touches only its own parameters and temporaries. It gets no
// hooks, which makes it many times faster. It must never follow a pointer that the program gave it.
#pragma once

#if defined(__clang__)
#define WARPUP_UNCHECKED \
  __attribute__((disable_sanitizer_instrumentation, no_sanitize("thread", "undefined", "coverage")))
#elif __GNUC__ >= 12
#define WARPUP_UNCHECKED __attribute__((no_sanitize("thread", "undefined"), no_sanitize_coverage))
#else
#define WARPUP_UNCHECKED __attribute__((no_sanitize("thread", "undefined")))
#endif
