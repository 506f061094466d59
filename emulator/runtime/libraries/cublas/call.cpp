#include "emulator/runtime/libraries/cublas/call.hpp"

#include <algorithm>
#include <cctype>
#include <memory>

#include "emulator/runtime/report/describe.hpp"
#include "emulator/runtime/streams/capture.hpp"

namespace warpup_emu::blas {

bool Scalar::fetch(RunningCall& work, double& result) const {
  if (is_on_device && !work.reads(place)) return false;
  result = is_on_device ? load(type, place.pointer, 0) : value;
  return true;
}

Call::Call(const char* name, uintptr_t caller, cublasHandle_t handle) : Call(name, caller) {
  if (is_live("handle", handle)) settings_ = *handle;
}

cublasStatus_t Call::fail(cublasStatus_t status, const char* kind, const std::string& what,
                          const char* help) {
  if (has_failed()) return status_;
  run_queued_work();  // so that earlier faults are reported first
  report({kind, api_.site(), api_.name() + what, help});
  return status_ = status;
}

void Call::check_size(const char* name, int64_t size) {
  if (size < 0)
    reject(cat("'s ", name, " is ", size), "a size cannot be negative; check how it is computed");
}

void Call::check_step(const char* name, int step) {
  if (step == 0) {
    reject(cat("'s ", name, " is 0"),
           "this is the distance between a vector's elements, which is 1 for an ordinary array");
  }
}

void Call::check_choice(const char* name, int value, int last) {
  if (value < 0 || value > last) {
    reject(cat("'s ", name, " is ", value, ", which is not one of its choices"),
           "pass one of cuBLAS's own constants, such as CUBLAS_OP_N, and not a letter or a number");
  }
}

bool Call::check_on_host(const char* name, const void* pointer) {
  if (pointer == nullptr)
    reject(cat("'s ", name, " is a null pointer"), "pass the address of a variable, with &");
  if (has_failed()) return false;
  const Region* region = region_at(address_of(pointer));
  if (region == nullptr || region->is_visible_to_host()) return true;
  run_queued_work();
  report_and_exit({"device-pointer-on-host", api_.site(),
                   cat(api_.name(), " uses its ", name, " on the host, but that is in ",
                       describe_region(*region), ", in the GPU's memory"),
                   "pass the address of a variable on the host, or first call "
                   "cublasSetPointerMode(handle, CUBLAS_POINTER_MODE_DEVICE)",
                   region_notes(*region)});
}

Scalar Call::scalar(const char* name, const void* pointer, cudaDataType type) {
  Scalar scalar{{name, pointer, size_of(type), Operand::Shape::scalar, 1, 1, 1},
                type,
                settings_.pointer_mode == CUBLAS_POINTER_MODE_DEVICE,
                0};
  if (!scalar.is_on_device && check_on_host(name, pointer)) {
    announce_access(pointer, size_of(type), Access::read, caller_);
    scalar.value = load(type, pointer, 0);
  }
  return scalar;
}

Matrix Call::matrix(const char* name, const void* pointer, cudaDataType type, int64_t rows,
                    int64_t columns, int64_t leading, cublasOperation_t operation) {
  check_choice("operation", operation, CUBLAS_OP_C);
  const bool is_transposed = operation != CUBLAS_OP_N;
  if (is_transposed) std::swap(rows, columns);
  if (leading < std::max<int64_t>(rows, 1)) {
    reject(cat("'s ld", std::string(1, std::tolower(*name)), " is ", leading, ", but ", name,
               " has ", counted(rows, "row"), is_transposed ? " before it is transposed" : ""),
           "cuBLAS stores a matrix column by column (column-major order), and the leading "
           "dimension is the distance between two columns, so it is at least the number of rows. "
           "cuBLAS sees a C array, stored row by row, as its transpose. To get C = A * B for such "
           "arrays, ask for B * A: pass the sizes as n, m, k, then B with n, A with k, and C "
           "with n");
  }
  return {{name, pointer, size_of(type), Operand::Shape::matrix, rows, columns, leading},
          type,
          is_transposed};
}

cublasStatus_t Call::queue(std::function<void(RunningCall&)> work) {
  if (!has_failed() && !queue_call(api_, settings_.stream, std::move(work)))
    status_ = CUBLAS_STATUS_EXECUTION_FAILED;
  return status_;
}

cublasStatus_t Call::wait() {
  if (has_failed()) return status_;
  Stream& stream = *find_stream(settings_.stream);
  if (capture_point_of(stream) != nullptr && capture_forbids_wait(api_, stream))
    return status_ = CUBLAS_STATUS_INTERNAL_ERROR;
  wait_for(work_to_wait_for(stream));
  if (api_.status() != cudaSuccess) status_ = CUBLAS_STATUS_EXECUTION_FAILED;
  return status_;
}

cublasStatus_t Call::queue_for_result(void* result, cudaDataType type,
                                      const std::function<double(RunningCall&)>& work) {
  if (settings_.pointer_mode == CUBLAS_POINTER_MODE_DEVICE) {
    const Operand place = scalar("result", result, type).place;
    return queue([=](RunningCall& call) {
      const double value = work(call);
      if (the<Errors>().pending == cudaSuccess && call.writes(place)) store(type, result, 0, value);
    });
  }
  if (!check_on_host("result", result)) return status_;
  const auto value = std::make_shared<double>();
  queue([=](RunningCall& call) { *value = work(call); });
  if (wait() != CUBLAS_STATUS_SUCCESS) return status_;
  announce_access(result, size_of(type), Access::write, caller_);
  store(type, result, 0, *value);
  return status_;
}

}  // namespace warpup_emu::blas
