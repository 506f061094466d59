// PTX names shared memory by addresses of 32 bits. The emulator's shared arrays lie far apart, so
// each gets a stretch of such addresses to itself when a block first asks for one.
#pragma once

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu {

// The shared array that holds this address, or that it has overrun. Null if there is none.
Region* shared_array_near(uintptr_t address);

// What the address was before shared_address_of(). One that came from elsewhere ends the launch.
uintptr_t generic_address_of(uint64_t shared_address, uintptr_t caller);

}  // namespace warpup_emu
