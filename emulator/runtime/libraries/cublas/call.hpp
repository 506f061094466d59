// What every cuBLAS call has in common: its handle, the checks of its arguments, and its stream.
#pragma once

#include <functional>

#include "emulator/runtime/libraries/cublas/numbers.hpp"
#include "emulator/runtime/libraries/handles.hpp"
#include "emulator/runtime/libraries/operands.hpp"
#include "warpup_emu/cublas/calls.h"

struct cublasContext {
  cudaStream_t stream = nullptr;
  cublasPointerMode_t pointer_mode = CUBLAS_POINTER_MODE_HOST;
  // A program can set these two and read them back, but they have no effect.
  cublasMath_t math = CUBLAS_DEFAULT_MATH;
  cublasAtomicsMode_t atomics = CUBLAS_ATOMICS_NOT_ALLOWED;
};

namespace warpup_emu::blas {

// An alpha or a beta. One on the host is read by the call itself, and one on the GPU by its work.
struct Scalar {
  Operand place;
  cudaDataType type;
  bool is_on_device;
  double value;

  bool fetch(RunningCall& work, double& result) const;
};

template <class T>
struct Vector : Operand {
  T* first;  // with a negative step, the first element is the last in memory
  int64_t step;

  T& operator[](int64_t i) const { return first[i * step]; }
};

struct Matrix : Operand {
  cudaDataType type;
  bool is_transposed = false;

  // These count after the transposition, if there is one.
  int64_t height() const { return is_transposed ? columns : rows; }
  int64_t width() const { return is_transposed ? rows : columns; }
  int64_t index(int64_t row, int64_t column) const {
    return is_transposed ? row * stride + column : column * stride + row;
  }
  void move_to_batch(int number, int64_t batch_stride) {
    batch = number;
    pointer = bytes_at(address_of(pointer) + number * batch_stride * element_bytes);
  }
  template <class T>
  T& at(int64_t row, int64_t column) const {
    return static_cast<T*>(const_cast<void*>(pointer))[index(row, column)];
  }
};

// The first check that fails is reported. After it the others do nothing, and no work is queued.
class Call {
 public:
  Call(const char* name, uintptr_t caller) : api_(name, caller), caller_(caller) {}
  Call(const char* name, uintptr_t caller, cublasHandle_t handle);

  const ApiCall& api() const { return api_; }
  cublasStatus_t status() const { return status_; }
  bool has_failed() const { return status_ != CUBLAS_STATUS_SUCCESS; }
  void use_stream(cudaStream_t stream) { settings_.stream = stream; }

  // `what` follows the call's name in the message.
  cublasStatus_t fail(cublasStatus_t status, const char* kind, const std::string& what,
                      const char* help);
  cublasStatus_t reject(const std::string& what, const char* help) {
    return fail(CUBLAS_STATUS_INVALID_VALUE, "bad-argument", what, help);
  }

  template <class Object>
  bool is_live(const char* noun, Object* object) {
    if (the<Handles<Object>>().has(object)) return true;
    fail(CUBLAS_STATUS_NOT_INITIALIZED, "use-after-free",
         cat(" is given a ", noun, " that was destroyed or never created"),
         "create it before its first use, and destroy it after its last");
    return false;
  }
  void check_size(const char* name, int64_t size);
  void check_step(const char* name, int step);
  // For an enumeration whose values run from 0 to `last`.
  void check_choice(const char* name, int value, int last);

  Scalar scalar(const char* name, const void* pointer, cudaDataType type);
  template <class T>
  Scalar scalar(const char* name, const T* pointer) {
    return scalar(name, pointer, type_of<T>);
  }

  // The matrix has `rows` and `columns` once the operation has been applied to it.
  Matrix matrix(const char* name, const void* pointer, cudaDataType type, int64_t rows,
                int64_t columns, int64_t leading, cublasOperation_t operation = CUBLAS_OP_N);

  cublasStatus_t queue(std::function<void(RunningCall&)> work);
  // Makes the host wait for the stream.
  cublasStatus_t wait();
  // For a call that computes one number. In host pointer mode, the host waits for it.
  cublasStatus_t queue_for_result(void* result, cudaDataType type,
                                  const std::function<double(RunningCall&)>& work);

 private:
  bool check_on_host(const char* name, const void* pointer);

  ApiCall api_;
  uintptr_t caller_;
  cublasContext settings_;
  cublasStatus_t status_ = CUBLAS_STATUS_SUCCESS;
};

#define WARPUP_BLAS_CALL(handle) ::warpup_emu::blas::Call(__func__, WARPUP_CALLER, handle)

template <class Object>
cublasStatus_t create(const ApiCall& call, Object** result, Object object = {}) {
  if (call.device_has_failed()) return CUBLAS_STATUS_NOT_INITIALIZED;
  *result = the<Handles<Object>>().add(object);
  return CUBLAS_STATUS_SUCCESS;
}

template <class Object>
cublasStatus_t destroy(Call&& call, const char* noun, Object* object) {
  if (object != nullptr && call.is_live(noun, object)) the<Handles<Object>>().remove(object);
  return call.status();
}

template <class T>
Vector<T> vector(const char* name, T* pointer, int64_t count, int64_t step) {
  return {Operand::vector(name, pointer, sizeof(T), count, step < 0 ? -step : step),
          step < 0 ? pointer + (1 - count) * step : pointer, step};
}

}  // namespace warpup_emu::blas
