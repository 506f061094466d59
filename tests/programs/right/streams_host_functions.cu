// Host functions and callbacks run in stream order, and may touch what earlier work produced.
#include <cstdio>

struct Job {
  int* values;
  int seen;
  cudaError_t status;
};

__global__ void twice(int* v) { v[threadIdx.x] *= 2; }

void CUDART_CB add_one(void* data) {
  for (int i = 0; i < 32; ++i) static_cast<Job*>(data)->values[i] += 1;
}

void CUDART_CB finish(cudaStream_t, cudaError_t status, void* data) {
  Job* job = static_cast<Job*>(data);
  job->seen = job->values[31];
  job->status = status;
}

int main() {
  Job job{nullptr, 0, cudaErrorUnknown};
  int* device;
  const size_t bytes = 32 * sizeof(int);
  cudaMallocHost(&job.values, bytes);
  cudaMalloc(&device, bytes);
  for (int i = 0; i < 32; ++i) job.values[i] = i;
  cudaStream_t stream;
  cudaStreamCreate(&stream);
  for (int round = 0; round < 3; ++round) {
    cudaMemcpyAsync(device, job.values, bytes, cudaMemcpyHostToDevice, stream);
    twice<<<1, 32, 0, stream>>>(device);
    cudaMemcpyAsync(job.values, device, bytes, cudaMemcpyDeviceToHost, stream);
    cudaLaunchHostFunc(stream, add_one, &job);
  }
  cudaStreamAddCallback(stream, finish, &job, 0);
  cudaStreamSynchronize(stream);
  printf("%d %s\n", job.seen, cudaGetErrorName(job.status));
  cudaStreamDestroy(stream);
  cudaFree(device);
  cudaFreeHost(job.values);
  return job.seen == 255 ? 0 : 1;
}
