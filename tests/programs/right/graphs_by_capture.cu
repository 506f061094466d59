// Graphs that are captured from streams, with branches, copies, host functions and updates.
#include <cstdio>

constexpr int kCount = 64;

__global__ void add(int* numbers, int amount) { numbers[threadIdx.x] += amount; }
__global__ void combine(int* a, const int* b) { a[threadIdx.x] *= b[threadIdx.x]; }

void CUDART_CB count_call(void* calls) { ++*static_cast<int*>(calls); }

int pageable[kCount], calls = 0;
int *a, *b, *pinned;
cudaStream_t stream, side;
cudaEvent_t forked, joined;

cudaGraph_t capture(int amount, bool has_extra_node = false) {
  const size_t bytes = kCount * sizeof(int);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cudaEventRecord(forked, stream);
  cudaStreamWaitEvent(side, forked);
  cudaMemcpyAsync(a, pageable, bytes, cudaMemcpyHostToDevice, stream);
  add<<<1, kCount, 0, stream>>>(a, 1);
  cudaMemsetAsync(b, 0, bytes, side);
  add<<<1, kCount, 0, side>>>(b, amount);
  if (has_extra_node) add<<<1, kCount, 0, side>>>(b, 1);
  cudaEventRecord(joined, side);
  cudaStreamWaitEvent(stream, joined);
  combine<<<1, kCount, 0, stream>>>(a, b);
  cudaMemcpyAsync(pinned, a, bytes, cudaMemcpyDeviceToHost, stream);
  cudaLaunchHostFunc(stream, count_call, &calls);
  cudaStreamCaptureStatus during, after;
  cudaStreamIsCapturing(side, &during);
  cudaGraph_t graph;
  cudaStreamEndCapture(stream, &graph);
  cudaStreamIsCapturing(side, &after);
  size_t nodes = 0, roots = 0;
  cudaGraphGetNodes(graph, nullptr, &nodes);
  cudaGraphGetRootNodes(graph, nullptr, &roots);
  printf("capturing %d then %d, %zu nodes, %zu roots\n", during, after, nodes, roots);
  return graph;
}

void run(cudaGraphExec_t executable, int input) {
  for (int i = 0; i < kCount; ++i) pageable[i] = input + i;
  // Launches of one executable graph follow each other, even in different streams.
  cudaGraphLaunch(executable, stream);
  cudaGraphLaunch(executable, side);
  cudaStreamSynchronize(side);
  printf("%d %d after %d calls\n", pinned[0], pinned[kCount - 1], calls);
}

int main() {
  cudaMalloc(&a, kCount * sizeof(int));
  cudaMalloc(&b, kCount * sizeof(int));
  cudaMallocHost(&pinned, kCount * sizeof(int));
  cudaStreamCreate(&stream);
  cudaStreamCreateWithFlags(&side, cudaStreamNonBlocking);
  cudaEventCreate(&forked);
  cudaEventCreate(&joined);

  cudaGraph_t graph = capture(2);
  cudaGraphExec_t executable;
  cudaGraphInstantiate(&executable, graph, nullptr, nullptr, 0);
  cudaGraphDestroy(graph);
  cudaGraphUpload(executable, stream);
  run(executable, 10);
  run(executable, 20);

  for (int has_extra_node = 0; has_extra_node < 2; ++has_extra_node) {
    graph = capture(3, has_extra_node);
    cudaGraphExecUpdateResultInfo update;
    const cudaError_t status = cudaGraphExecUpdate(executable, graph, &update);
    printf("%s, %d\n", cudaGetErrorName(status), update.result);
    if (cudaGetLastError() != cudaSuccess) {
      cudaGraphExecDestroy(executable);
      cudaGraphInstantiate(&executable, graph);
    }
    cudaGraphDestroy(graph);
    run(executable, 30);
  }

  // A relaxed capture may allocate, and a graph may be launched in the default stream.
  cudaGraphExecDestroy(executable);
  int* late;
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeRelaxed);
  cudaMalloc(&late, kCount * sizeof(int));
  cudaMemcpyAsync(late, a, kCount * sizeof(int), cudaMemcpyDeviceToDevice, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiateWithFlags(&executable, graph, 0);
  cudaGraphLaunch(executable, nullptr);
  cudaGraphExecDestroy(executable);
  cudaGraphDestroy(graph);
  cudaMemcpy(pageable, late, sizeof pageable, cudaMemcpyDeviceToHost);
  printf("%d, %s\n", pageable[1], cudaGetErrorName(cudaGetLastError()));
  cudaFree(late);
  cudaFree(a);
  cudaFree(b);
  cudaFreeHost(pinned);
}
