// Mistakes with graphs. The program's argument chooses one.
#include <cstdio>

__global__ void add(int* numbers) {
  // 1 says: the kernel add may still be
  numbers[threadIdx.x] += 1;  // 1 error: missing-sync
}

__global__ void clear(int* numbers) {
  numbers[threadIdx.x] = 0;  // 2 error: use-after-free
}

int *numbers, *pinned;
cudaStream_t stream, side;
cudaEvent_t event;

int during_capture(int which) {
  int* more;
  cudaEventRecord(event, stream);
  switch (which) {
    case 1:
    case 3:
      cudaStreamWaitEvent(side, event);
      add<<<1, 32, 0, side>>>(numbers);
      add<<<1, 32, 0, stream>>>(numbers);
      cudaEventRecord(event, side);
      return which == 1 ? cudaStreamWaitEvent(stream, event) : 0;
    // 4 says: call 900, end 901
    case 4:
      return cudaDeviceSynchronize();  // 4 error: bad-capture
    // 5 says: call 900, end 901
    case 5:
      return cudaStreamSynchronize(stream);  // 5 error: bad-capture
    // 6 says: call 900, end 901
    case 6:
      return cudaMalloc(&more, 4);  // 6 error: bad-capture
    // 7 says: call 906, end 901
    case 7: return cudaMemcpy(pinned, numbers, 4, cudaMemcpyDeviceToHost);  // 7 error: bad-capture
    case 8:
      // 8 says: call 906, end 901
      add<<<1, 32>>>(numbers);  // 8 error: bad-capture
      return cudaGetLastError();
    // 9 says: call 907, end 901
    case 9:
      return cudaEventSynchronize(event);  // 9 error: bad-capture
    // 10 says: call 401
    case 10:
      return cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);  // 10 error: bad-capture
    // 11 says: call 900
    case 11: return cudaStreamBeginCapture(nullptr, cudaStreamCaptureModeGlobal);  // 11 error: bad-capture
    case 12: return cudaMallocAsync(&more, 4, stream);                             // 12 error: unsupported
    case 18: {
      cudaGraph_t empty;
      cudaGraphExec_t executable;
      cudaGraphCreate(&empty, 0);
      // 18 says: call 900, end 901
      return cudaGraphInstantiate(&executable, empty);  // 18 error: bad-capture
    }
    default: return 0;
  }
}

int main(int argc, char** argv) {
  const int which = argc > 1 ? atoi(argv[1]) : 0;
  cudaMalloc(&numbers, 32 * sizeof(int));
  cudaMallocHost(&pinned, 32 * sizeof(int));
  cudaStreamCreate(&stream);
  cudaStreamCreate(&side);
  cudaEventCreate(&event);

  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  clear<<<1, 32, 0, stream>>>(numbers);
  const int status = during_capture(which);
  cudaMemcpyAsync(pinned, numbers, 32 * sizeof(int), cudaMemcpyDeviceToHost, stream);
  cudaGraph_t graph;
  // 3 says: call 0, end 904
  printf("call %d, end %d\n", status, cudaStreamEndCapture(stream, &graph));  // 3 error: bad-capture

  cudaGraphNode_t node;
  void* arguments[] = {&numbers};
  const cudaKernelNodeParams too_wide = {(void*)add, 1, 2048, 0, arguments, nullptr};
  if (which == 17) cudaGraphAddKernelNode(&node, graph, nullptr, 0, &too_wide);  // 17 error: bad-launch

  cudaGraphExec_t executable;
  if (which == 13) cudaGraphDestroy(graph);
  if (cudaGraphInstantiate(&executable, graph) != cudaSuccess) return 1;  // 13 error: use-after-free
  if (which == 2) cudaFree(numbers);
  if (which == 14) cudaGraphExecDestroy(executable);
  if (cudaGraphLaunch(executable, stream) != cudaSuccess) return 1;  // 14 error: use-after-free
  if (which == 15) printf("%d\n", pinned[0]);                        // 15 error: missing-sync
  if (cudaStreamSynchronize(stream) != cudaSuccess) return 1;
  if (which == 16) cudaEventSynchronize(event);  // 16 error: bad-capture
  cudaFree(numbers);
  cudaFreeHost(pinned);
}
