// The parts of libcu++ that cost little to compile. Each of their headers includes them all.
#pragma once

#include "containers.h"
#include "math.h"
#include "mdspan.h"
#include "nv/target"
