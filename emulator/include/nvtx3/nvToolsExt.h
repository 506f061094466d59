// Profiler annotations. As on a GPU with no profiler attached, they do nothing.
#pragma once

inline int nvtxRangePushA(const char*) { return -1; }
inline int nvtxRangePop() { return -1; }
inline void nvtxMarkA(const char*) {}
#define nvtxRangePush nvtxRangePushA
#define nvtxMark nvtxMarkA
