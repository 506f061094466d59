// The emulator's Thrust. Each of Thrust's headers includes all of it, as that costs little.
#pragma once

// Thrust brings these in, so a program may count on them. It leaves out <algorithm>, whose names
// could clash with those of a program that says `using namespace std`.
#include <chrono>
#include <iostream>
#include <stdexcept>
#include <string>
#include <system_error>
#include <tuple>

#include "functional.h"
#include "iterator_adaptor.h"
#include "random.h"
#include "vector.h"
#include "warpup_emu/libcudacxx/all.h"

#define THRUST_VERSION 300001
#define THRUST_MAJOR_VERSION 3
#define THRUST_MINOR_VERSION 0
#define THRUST_SUBMINOR_VERSION 1
#define THRUST_PATCH_NUMBER 0
#define THRUST_DEVICE_SYSTEM_CUDA 1
#define THRUST_DEVICE_SYSTEM_OMP 2
#define THRUST_DEVICE_SYSTEM_TBB 3
#define THRUST_DEVICE_SYSTEM_CPP 4
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CUDA
#endif

namespace thrust {

// Programs catch this. The emulator never throws it, because it reports the cause as a fault.
using std::error_category, std::error_code, std::system_error;

inline const error_category& cuda_category() {
  static const struct : error_category {
    const char* name() const noexcept override { return "cuda"; }
    std::string message(int code) const override {
      const auto error = static_cast<cudaError_t>(code);
      return std::string(cudaGetErrorName(error)) + ": " + cudaGetErrorString(error);
    }
  } category;
  return category;
}

// This comes last, because it hides the other namespace of that name from all that follows.
namespace cuda {
using cuda_cub::par, cuda_cub::par_nosync;
template <class T>
using pointer = device_ptr<T>;
template <class T>
using allocator = device_allocator<T>;
template <class T, class Alloc = allocator<T>>
using vector = device_vector<T, Alloc>;
}  // namespace cuda

namespace system {
using thrust::cuda_category, thrust::system_error;
namespace cuda = thrust::cuda;
namespace cpp = thrust::cpp;
}  // namespace system

}  // namespace thrust
