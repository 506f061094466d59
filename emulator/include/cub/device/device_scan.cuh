#pragma once

#include "warpup_emu/cub/all.h"
