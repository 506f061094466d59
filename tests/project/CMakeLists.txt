cmake_minimum_required(VERSION 3.20)
set(CMAKE_CUDA_COMPILER /usr/local/cuda/bin/nvcc)
project(scale LANGUAGES C CXX CUDA)
find_package(CUDAToolkit REQUIRED)

add_library(kernels SHARED scale.cu tables.cu)
set_target_properties(kernels PROPERTIES CUDA_SEPARABLE_COMPILATION ON CUDA_ARCHITECTURES "75;90")
target_link_libraries(kernels PUBLIC CUDA::cudart CUDA::cublas)

add_executable(scale main.cpp fill.c)
target_link_libraries(scale PRIVATE kernels)
