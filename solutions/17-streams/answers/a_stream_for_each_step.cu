// One stream uploads, one adds and one downloads, with events between them.

#include <algorithm>

#include "common/cuda_check.hpp"

constexpr size_t kBuffers = 4;
cudaStream_t up, work, down;
cudaEvent_t uploaded, added, emptied[kBuffers];
float* room = nullptr;
size_t chunk_size = 0;

__global__ void add_onto(float* a, const float* b, size_t n) {
  const size_t i = size_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < n) a[i] += b[i];
}

void set_up(size_t chunk) {
  chunk_size = chunk;
  CUDA_CHECK(cudaMalloc(&room, 2 * kBuffers * chunk * sizeof(float)));
  for (cudaStream_t* stream : {&up, &work, &down}) CUDA_CHECK(cudaStreamCreate(stream));
  for (cudaEvent_t* event : {&uploaded, &added}) CUDA_CHECK(cudaEventCreate(event));
  for (cudaEvent_t& event : emptied) CUDA_CHECK(cudaEventCreate(&event));
}

void tear_down() {
  CUDA_CHECK(cudaFree(room));
  for (cudaStream_t stream : {up, work, down}) CUDA_CHECK(cudaStreamDestroy(stream));
  for (cudaEvent_t event : {uploaded, added}) CUDA_CHECK(cudaEventDestroy(event));
  for (cudaEvent_t event : emptied) CUDA_CHECK(cudaEventDestroy(event));
}

void add(const float* a, const float* b, float* sum, size_t n) {
  for (size_t chunk = 0; chunk * chunk_size < n; ++chunk) {
    const size_t first = chunk * chunk_size, count = std::min(chunk_size, n - first),
                 which = chunk % kBuffers;
    float *x = room + 2 * which * chunk_size, *y = x + chunk_size;
    CUDA_CHECK(cudaStreamWaitEvent(up, emptied[which]));
    CUDA_CHECK(cudaMemcpyAsync(x, a + first, count * sizeof(float), cudaMemcpyDefault, up));
    CUDA_CHECK(cudaMemcpyAsync(y, b + first, count * sizeof(float), cudaMemcpyDefault, up));
    CUDA_CHECK(cudaEventRecord(uploaded, up));
    CUDA_CHECK(cudaStreamWaitEvent(work, uploaded));
    add_onto<<<(count + 127) / 128, 128, 0, work>>>(x, y, count);
    CUDA_CHECK(cudaEventRecord(added, work));
    CUDA_CHECK(cudaStreamWaitEvent(down, added));
    CUDA_CHECK(cudaMemcpyAsync(sum + first, x, count * sizeof(float), cudaMemcpyDefault, down));
    CUDA_CHECK(cudaEventRecord(emptied[which], down));
  }
  CUDA_CHECK(cudaStreamSynchronize(down));
}

float* allocate_vector(size_t n) {
  float* vector = nullptr;
  CUDA_CHECK(cudaHostAlloc(&vector, n * sizeof(float), cudaHostAllocDefault));
  return vector;
}

void free_vector(float* vector) { CUDA_CHECK(cudaFreeHost(vector)); }
