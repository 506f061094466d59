#pragma once

#include "warpup_emu/cub/block_sort.h"
