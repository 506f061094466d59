// CUB's calls for the whole device, for a block and for a warp.
#include <thrust/device_vector.h>

#include <cassert>
#include <cstdio>
#include <cub/cub.cuh>
#include <vector>

using Ints = thrust::device_vector<int>;

int* raw(Ints& vector) { return thrust::raw_pointer_cast(vector.data()); }

void expect(const char* name, const Ints& on_gpu, std::vector<int> wanted) {
  std::vector<int> found(wanted.size());
  thrust::copy_n(on_gpu.begin(), found.size(), found.begin());
  printf("%s:", name);
  for (const int value : found) printf(" %d", value);
  printf("\n");
  assert(found == wanted);
}

cub::CachingDeviceAllocator allocator(true);

#define TWICE(function, ...)                                      \
  {                                                               \
    void* storage = nullptr;                                      \
    size_t bytes = 0;                                             \
    function(storage, bytes, __VA_ARGS__);                        \
    allocator.DeviceAllocate(&storage, bytes);                    \
    assert(function(storage, bytes, __VA_ARGS__) == cudaSuccess); \
    allocator.DeviceFree(storage);                                \
  }

struct IsAbove {
  __host__ __device__ bool operator()(int x) const { return x > limit; }
  int limit;
};

void use_device_calls() {
  Ints data = {8, 6, 6, -5, 3, 3, 9}, offsets = {0, 3, 3, 7}, out(7), more(7), count(1);
  int* in = raw(data);
  TWICE(cub::DeviceReduce::Sum, in, raw(out), 7);
  TWICE(cub::DeviceReduce::Max, in, raw(out) + 1, 7);
  TWICE(cub::DeviceReduce::ArgMin, in, raw(out) + 2, raw(out) + 3, 7);
  expect("reduce", out, {30, 9, -5, 3});
  TWICE(cub::DeviceSegmentedReduce::Sum, in, raw(out), 3, raw(offsets), raw(offsets) + 1);
  expect("segments", out, {20, 0, 10});
  TWICE(cub::DeviceScan::ExclusiveSum, in, raw(out), 7);
  expect("scan", out, {0, 8, 14, 20, 15, 18, 21});
  TWICE(cub::DeviceSelect::If, in, raw(out), raw(count), 7, IsAbove{5});
  expect("select", out, {8, 6, 6, 9});
  TWICE(cub::DeviceRunLengthEncode::Encode, in, raw(out), raw(more), raw(count), 7);
  expect("runs", more, {1, 2, 1, 2, 1});
  expect("number of runs", count, {5});
  TWICE(cub::DeviceHistogram::HistogramEven, in, raw(out), 4, 0, 9, 7);
  expect("histogram", out, {0, 2, 3});
  TWICE(cub::DeviceRadixSort::SortKeys, in, raw(out), 7, 0, 2);
  expect("two bits", out, {8, 9, 6, 6, -5, 3, 3});
  TWICE(cub::DeviceMergeSort::SortKeys, raw(out), 7, cuda::std::greater<>());
  expect("merge sort", out, {9, 8, 6, 6, 3, 3, -5});
  cub::DeviceTransform::Transform(cuda::std::make_tuple(in, raw(out)), raw(more), 7,
                                  cuda::std::plus<>());
  expect("transform", more, {17, 14, 12, 1, 6, 6, 4});

  Ints other_values(7);
  cub::DoubleBuffer<int> keys(in, raw(out)), values(raw(more), raw(other_values));
  TWICE(cub::DeviceRadixSort::SortPairs, keys, values, 7);
  expect("pairs", values.Current() == raw(more) ? more : other_values, {1, 6, 6, 14, 12, 17, 4});
}

// The graph is launched twice, and sums what is in the array each time.
void use_graph() {
  Ints data(5000, 1), sum(1);
  size_t bytes = 0;
  cub::DeviceReduce::Sum(nullptr, bytes, raw(data), raw(sum), 5000);
  Ints storage(bytes);
  cudaStream_t stream;
  cudaGraph_t graph;
  cudaGraphExec_t ready;
  cudaStreamCreate(&stream);
  cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal);
  cub::DeviceReduce::Sum(raw(storage), bytes, raw(data), raw(sum), 5000, stream);
  cudaStreamEndCapture(stream, &graph);
  cudaGraphInstantiate(&ready, graph);
  for (const int first : {1, 100}) {
    data[0] = first;
    cudaGraphLaunch(ready, stream);
    expect("graph", sum, {4999 + first});
  }
  cudaGraphExecDestroy(ready);
  cudaGraphDestroy(graph);
  cudaStreamDestroy(stream);
}

constexpr int kThreads = 80, kItems = 2, kTile = kThreads * kItems;

struct RunningStart {
  __device__ int operator()(int tile_total) { return (total += tile_total) - tile_total; }
  int total;
};

// Sorts each tile, and then scans all of them.
__global__ void sort_and_scan(int* data, int n) {
  using Load = cub::BlockLoad<int, kThreads, kItems, cub::BLOCK_LOAD_TRANSPOSE>;
  using Sort = cub::BlockRadixSort<int, kThreads, kItems>;
  using Scan = cub::BlockScan<int, kThreads>;
  using Store = cub::BlockStore<int, kThreads, kItems, cub::BLOCK_STORE_TRANSPOSE>;
  __shared__ union {
    Load::TempStorage load;
    Sort::TempStorage sort;
    Scan::TempStorage scan;
    Store::TempStorage store;
  } storage;
  RunningStart start{0};
  for (int first = 0; first < n; first += kTile) {
    int items[kItems];
    Load(storage.load).Load(data + first, items, n - first, 1000);
    __syncthreads();
    Sort(storage.sort).Sort(items);
    __syncthreads();
    Scan(storage.scan).InclusiveSum(items, items, start);
    __syncthreads();
    Store(storage.store).Store(data + first, items, n - first);
    __syncthreads();
  }
}

__global__ void reduce_and_scan(int* out) {
  const int t = threadIdx.x;
  __shared__ cub::BlockReduce<int, 1024>::TempStorage for_any_block;
  __shared__ cub::BlockScan<int, kThreads>::TempStorage for_scan;
  __shared__ cub::WarpReduce<int, 16>::TempStorage for_reduce[kThreads / 16];
  __shared__ cub::WarpScan<int, 8>::TempStorage for_warp_scan[kThreads / 8];
  const int sum = cub::BlockReduce<int, kThreads>().Sum(t);
  const int most = cub::BlockReduce<int, 1024>(for_any_block).Reduce(t % 50, cuda::maximum<>(), 45);
  int before, total, in_eight;
  cub::BlockScan<int, kThreads>(for_scan).ExclusiveSum(t, before, total);
  const int in_sixteen = cub::WarpReduce<int, 16>(for_reduce[t / 16]).Sum(t);
  cub::WarpScan<int, 8>(for_warp_scan[t / 8]).ExclusiveSum(t, in_eight);
  if (t == 0) out[0] = sum, out[1] = most;
  if (t == 70) out[2] = before, out[3] = total, out[4] = in_eight;
  if (t == 48) out[5] = in_sixteen;
}

int main() {
  use_device_calls();
  use_graph();

  std::vector<int> falling(200);
  for (int i = 0; i < 200; ++i) falling[i] = 199 - i;
  Ints data = falling, out(6);
  sort_and_scan<<<1, kThreads>>>(raw(data), 200);
  expect("tiles", Ints{data[0], data[1], data[159], data[161], data[199]},
         {40, 81, 19120, 19121, 19900});
  reduce_and_scan<<<1, kThreads>>>(raw(out));
  expect("block and warp", out, {3160, 44, 2415, 3160, 399, 888});
}
