// What the headers of Thrust, CUB and libcu++ call in the emulator's runtime library.
#pragma once

#include <stddef.h>

#include "abi.h"

namespace warpup_emu::cccl {

// One call of the program's, such as thrust::sort.
struct Call {
  const char* name;
  cudaStream_t stream;
  bool is_for_gpu;  // otherwise, it runs in the thread that makes it
};

// Adds the call to the counters that lessons read.
void begin_call(const Call& call);
// If the call's work has failed, this ends the program, as Thrust's exception would.
void wait_for_call(const Call& call);

// Checks that the call's side can reach the elements, and that they are within their buffer. With
// a count of 0, it checks only the first of these.
void check_range(const Call& call, const void* first, ptrdiff_t count, size_t element_size);
void check_length(const Call& call, ptrdiff_t count);
bool is_in_gpu_memory(const void* address);

// Returns null if there is too little. Only `raw` memory, which no vector owns, can be a leak.
enum class VectorMemory { raw, device, managed, pinned };
void* allocate_elements(size_t bytes, ElementType type, VectorMemory memory);
void free_elements(void* first);
// Memory for a call's own use, on its side.
void* allocate_scratch(const Call& call, size_t bytes);
void free_scratch(const Call& call, void* scratch);

// Queues a copy, whose ends may be on either side.
void copy_bytes(const Call& call, void* to, const void* from, size_t bytes);
// Reads or writes one element of a device_vector from the host.
void move_element(void* to, const void* from, size_t bytes, bool is_read);

// A stable sort that moves elements bit for bit, in the thread that calls it.
using IsLess = bool (*)(void* comparison, void* a, void* b);
void sort_elements(void* first, size_t count, size_t size, IsLess is_less, void* comparison);

// The functions that follow do common work at the machine's own speed. Each returns false if it
// cannot, as when an input is unset. The caller then does the work in checked code.
enum class Number { other, i8, u8, i16, u16, i32, u32, i64, u64, f32, f64 };
enum class Combine { other, plus, minimum, maximum };
constexpr ptrdiff_t kReductionFan = 64;  // how many values each node of a reduction's tree adds
struct Numbers {
  const void* first;
  size_t count;
  Number type;
};
struct SortOrder {
  bool is_descending = false;
  int begin_bit = 0, end_bit = 64;
};
bool fill_natively(const Call& call, void* first, size_t count, const void* value, size_t size);
bool count_up_natively(const Call& call, Numbers out, long long start, long long step);
bool reduce_natively(const Call& call, Numbers in, Combine combine, Numbers result);
bool sum_scan_natively(const Call& call, Numbers in, void* out, const void* start,
                       bool is_inclusive);
bool sort_natively(const Call& call, Numbers keys, SortOrder order, void* values, size_t size);

// `view` is such as "a span".
[[noreturn]] void fail_outside_view(const char* view, long long index, size_t size);

// How far from its mean a normal distribution has this share of its values left, up to one half.
double deviations_for_tail(double share);

// CUB's device-wide calls. A call with null storage only asks how much it needs.
void note_size_query(const Call& call);
cudaError_t use_temporary_storage(const Call& call, void* storage, size_t given, size_t needed);

// CUB's calls for a block or a warp, where `name` is such as "cub::BlockReduce".
[[noreturn]] void fail_for_block_shape(const char* name, dim3 expected, dim3 actual);
[[noreturn]] void fail_for_absent_threads(const char* name, bool is_for_block);
void check_is_shared(const char* name, const void* storage);

}  // namespace warpup_emu::cccl
