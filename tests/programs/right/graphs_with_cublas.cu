// A graph that is built node by node, with a captured cuBLAS call inside it, and
// cudaLaunchKernelEx.
#include <cublas_v2.h>

#include <cstdio>

constexpr int kCount = 32;

__global__ void scale(float* numbers, float factor) { numbers[threadIdx.x] *= factor; }

void CUDART_CB print_ends(void* data) {
  const float* numbers = static_cast<float*>(data);
  printf("%g %g\n", numbers[0], numbers[kCount - 1]);
}

int main() {
  const size_t bytes = kCount * sizeof(float);
  float *x, *y, *pinned, input[kCount];
  for (int i = 0; i < kCount; ++i) input[i] = i;
  cudaMalloc(&x, bytes);
  cudaMalloc(&y, bytes);
  cudaMallocHost(&pinned, bytes);
  cudaStream_t stream;
  cudaStreamCreate(&stream);

  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
  float factor = 3;
  cudaGraph_t sum, graph;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cublasSaxpy(handle, kCount, &factor, x, 1, y, 1);
  cudaStreamEndCapture(stream, &sum);

  // The download is added first, and is ordered afterward.
  cudaGraphNode_t inputs[2], download, library, kernel, join, print;
  cudaGraphCreate(&graph, 0);
  cudaMemcpy3DParms copy = {};
  copy.srcPtr = make_cudaPitchedPtr(y, bytes, kCount, 1);
  copy.dstPtr = make_cudaPitchedPtr(pinned, bytes, kCount, 1);
  copy.extent = make_cudaExtent(bytes, 1, 1);
  copy.kind = cudaMemcpyDeviceToHost;
  cudaGraphAddMemcpyNode(&download, graph, nullptr, 0, &copy);
  cudaGraphAddMemcpyNode1D(&inputs[0], graph, nullptr, 0, x, input, bytes, cudaMemcpyHostToDevice);
  const cudaMemsetParams ones = {y, 0, 0x3F800000, sizeof(float), kCount, 1};
  cudaGraphAddMemsetNode(&inputs[1], graph, nullptr, 0, &ones);
  cudaGraphAddEmptyNode(&join, graph, inputs, 2);
  cudaGraphAddChildGraphNode(&library, graph, &join, 1, sum);
  cudaGraphDestroy(sum);
  factor = 2;
  void* arguments[] = {&y, &factor};
  const cudaKernelNodeParams launch = {(void*)scale, 1, kCount, 0, arguments, nullptr};
  cudaGraphAddKernelNode(&kernel, graph, &library, 1, &launch);
  cudaGraphAddDependencies(graph, &kernel, &download, nullptr, 1);
  const cudaHostNodeParams function = {print_ends, pinned};
  cudaGraphAddHostNode(&print, graph, &download, 1, &function);

  cudaGraphNode_t nodes[9];
  size_t count = 9;
  cudaGraphGetNodes(graph, nodes, &count);
  for (size_t i = 0; i < count; ++i) {
    cudaGraphNodeType type;
    cudaGraphNodeGetType(nodes[i], &type);
    printf("%d%c", type, i + 1 < count ? ' ' : '\n');
  }

  // A node keeps the values that its arguments had when it was set.
  factor = 10;
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph);
  cudaGraphLaunch(executable, stream);
  cudaGraphExecKernelNodeSetParams(executable, kernel, &launch);
  cudaGraphLaunch(executable, stream);

  const cudaLaunchConfig_t configuration = {1, kCount, 0, stream, nullptr, 0};
  cudaLaunchKernelEx(&configuration, scale, y, -1);
  cudaMemcpy(pinned, y, bytes, cudaMemcpyDeviceToHost);
  print_ends(pinned);
  printf("%s\n", cudaGetErrorName(cudaGetLastError()));
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
  cublasDestroy(handle);
  cudaFree(x);
  cudaFree(y);
  cudaFreeHost(pinned);
}
