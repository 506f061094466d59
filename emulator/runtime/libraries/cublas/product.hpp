// The product of two matrices, which is where programs that use cuBLAS spend their time.
#pragma once

#include <optional>
#include <vector>

#include "emulator/runtime/libraries/cublas/call.hpp"

namespace warpup_emu::blas {

// output = activation(alpha * A * B + beta * C + bias). Only cuBLASLt has a bias, an activation and
// an output that is not C.
struct Product {
  Matrix a, b, c, output;
  const void* bias = nullptr;  // one number for each row, of the output's type
  double (*activation)(double) = nullptr;
};

// The type of alpha and beta, or nothing if the emulator does not know this kind of arithmetic.
std::optional<cudaDataType> scalar_type_of(cublasComputeType_t compute);

// Checks that cuBLAS has a product for these types.
void check_types(Call& call, cudaDataType a, cudaDataType b, cudaDataType c, cudaDataType scalars);

// Checks the operands of the products, which all have the same shapes and types, and computes them.
void run_products(RunningCall& work, const std::vector<Product>& products, const Scalar& alpha,
                  const Scalar& beta);

// multiply.cpp has the arithmetic alone.
void multiply(const std::vector<Product>& products, double alpha, double beta);

}  // namespace warpup_emu::blas
