#pragma once

#include "common/jobs/add.hpp"

namespace warpup {

// An optional goal: the add still works past 2^31 and past 2^32 elements.
Goal indices_have_64_bits(const AddFunction& add);

}  // namespace warpup
