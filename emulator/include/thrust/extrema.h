#pragma once

#include "warpup_emu/thrust/all.h"
