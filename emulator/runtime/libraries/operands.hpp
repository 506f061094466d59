// The memory that a library's call uses. It is checked when the call's stream reaches it, which is
// when a GPU would stumble over it.
#pragma once

#include <cstdint>

#include "emulator/runtime/api/api_call.hpp"
#include "emulator/runtime/memory/memory.hpp"

namespace warpup_emu {

// `columns` runs of `rows` elements each. A run starts `stride` elements after the one before.
struct Operand {
  enum class Shape { matrix, vector, scalar };
  // Some calls use only one triangle of a square matrix.
  enum class Part { all, lower, upper, below_diagonal, above_diagonal };

  const char* name;
  const void* pointer;
  size_t element_bytes;
  Shape shape;
  int64_t rows, columns, stride;
  Part part = Part::all;
  bool may_be_on_host = false;
  int batch = -1;  // which one it is, if the call works on several

  static Operand vector(const char* name, const void* pointer, size_t element_bytes, int64_t count,
                        int64_t stride = 1) {
    return {name, pointer, element_bytes, Shape::vector, 1, count, stride};
  }
};

// A call that its stream has reached. Each function here returns false if the operand cannot be
// used, and then no later work runs either.
class RunningCall {
 public:
  RunningCall(const Operation& operation, const FinishedWork& finished)
      : operation_(operation), finished_(finished) {}

  bool reads(const Operand& operand) { return uses(operand, Access::read); }
  bool writes(const Operand& operand) { return uses(operand, Access::write); }
  bool updates(const Operand& operand) { return reads(operand) && writes(operand); }

  const Operation& operation() const { return operation_; }

 private:
  bool uses(const Operand& operand, Access access);
  bool uses_on_host(const Operand& operand, Access access);
  Region* find_buffer(const Operand& operand, Access access) const;
  void check_for_unset(const Operand& operand, const Region& region, size_t offset, size_t bytes);

  const Operation& operation_;
  const FinishedWork& finished_;
  bool has_read_unset_ = false;
};

// Returns false if the stream does not take the work.
bool queue_call(const ApiCall& call, cudaStream_t handle, std::function<void(RunningCall&)> work);

// A library's code has no hooks, so it calls this before it reads or writes the program's memory
// outside queued work.
void announce_access(const void* pointer, size_t bytes, Access access, uintptr_t caller);

}  // namespace warpup_emu
