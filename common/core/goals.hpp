// Goals that several lessons share. A goal is a fact that the emulator counts, so it holds for a
// right answer on any machine.
#pragma once

#include <cstdint>
#include <string>

#include "common/core/row.hpp"
#include "common/jobs/add.hpp"
#include "support/text.hpp"

namespace warpup {

// A count, added up over the launches of the run or at its largest.
using LaunchCount = uint64_t warpup_emu::LaunchCounts::*;
uint64_t total(const Evidence& evidence, LaunchCount count);
uint64_t largest(const Evidence& evidence, LaunchCount count);

// For an add, on the CPU or the GPU.
Goal each_element_is_written_once();

// On the CPU
Goal all_threads_share_the_work();
Goal threads_do_not_queue();

// On the GPU
Goal many_blocks_share_the_work();
Goal indices_have_64_bits(const AddFunction& add);  // optional
Goal each_value_is_read_once();
Goal blocks_add_up_as_a_tree();
Goal copies_back_at_most(uint64_t bytes, const std::string& text);

}  // namespace warpup
