// What only a program that is linked with the emulator can do. on_emulator/ has these functions,
// and on_gpu/ has their stand-ins.
#pragma once

#include <cstddef>

#include "common/core/row.hpp"
#include "common/jobs/add.hpp"
#include "common/run/options.hpp"

namespace warpup::emulation {

// Keeps the emulator from printing a verdict of its own at exit.
void start();

// Checks one row, and tells the process that started this one. See messages.hpp.
void check_row(const Row& row, const Options& options);
int draw_map(const Row& row, const Options& options);

// For a goal: whether an add on the GPU still works past 2^31 and 2^32 elements.
Judgment judge_wide_indices(const AddFunction& add);

// Whether this process is checking a row or drawing a map, so that the emulator watches the
// buffers.
bool is_watching();
// Whether a launch has run only a sample of its blocks, so that its output is incomplete.
bool is_sampling();
bool has_unfinished_work();
void* allocate_host(size_t bytes);
void free_host(void* pointer);
void name_buffer(const void* pointer, const char* name, size_t element_bytes, const char* type);

}  // namespace warpup::emulation
