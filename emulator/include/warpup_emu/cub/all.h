// The emulator's CUB.
#pragma once

#include "device_reduce.h"
#include "device_scan.h"
#include "device_sort.h"

#ifdef __CUDACC__
#include "block_histogram.h"
#include "block_sort.h"
#endif
