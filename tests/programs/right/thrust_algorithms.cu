// Thrust's vectors, algorithms and iterators, on both sides.
#include <thrust/adjacent_difference.h>
#include <thrust/binary_search.h>
#include <thrust/count.h>
#include <thrust/device_free.h>
#include <thrust/device_malloc.h>
#include <thrust/device_vector.h>
#include <thrust/extrema.h>
#include <thrust/gather.h>
#include <thrust/host_vector.h>
#include <thrust/inner_product.h>
#include <thrust/iterator/constant_iterator.h>
#include <thrust/iterator/discard_iterator.h>
#include <thrust/partition.h>
#include <thrust/random.h>
#include <thrust/remove.h>
#include <thrust/sequence.h>
#include <thrust/set_operations.h>
#include <thrust/sort.h>
#include <thrust/transform_reduce.h>
#include <thrust/unique.h>

#include <algorithm>
#include <cassert>
#include <iostream>
#include <list>

using Ints = thrust::device_vector<int>;
using namespace thrust::placeholders;

// Each line is printed, to be compared with a GPU's, and checked, for where there is no GPU.
template <class Iterator>
void expect(const char* name, Iterator first, Iterator last, std::vector<int> wanted) {
  std::vector<int> found(last - first);
  thrust::copy(first, last, found.begin());
  std::cout << name << ": ";
  thrust::copy(found.begin(), found.end(), std::ostream_iterator<int>(std::cout, " "));
  std::cout << "\n";
  assert(found == wanted);
}

void expect(const char* name, const Ints& found, std::vector<int> wanted) {
  expect(name, found.begin(), found.end(), wanted);
}

struct IsOdd {
  __host__ __device__ bool operator()(int x) const { return x % 2 != 0; }
};

struct AddInto {
  template <class Tuple>
  __device__ void operator()(Tuple both) const {
    thrust::get<1>(both) += thrust::get<0>(both);
  }
};

struct Draw {
  __host__ __device__ int operator()(int i) const {
    thrust::default_random_engine engine(7);
    engine.discard(1000 * i + 3);
    return thrust::uniform_int_distribution<int>(10, 99)(engine);
  }
};

__global__ void sort_rows(int* rows) {
  thrust::sort(thrust::seq, rows + 3 * threadIdx.x, rows + 3 * threadIdx.x + 3);
}

void use_vectors() {
  const std::list<int> listed = {5, 3, 8};
  Ints v(listed.begin(), listed.end());
  v.push_back(1);
  v.resize(6);
  v[4] = v[0] + 2;
  v[5] += 4;
  expect("grown", v, {5, 3, 8, 1, 7, 4});
  sort_rows<<<1, 2>>>(thrust::raw_pointer_cast(v.data()));
  expect("rows", v, {3, 5, 8, 1, 4, 7});
  v.insert(v.begin() + 1, 9);
  v.erase(v.begin() + 3, v.end() - 1);
  thrust::host_vector<float> on_host = v;
  thrust::reverse(on_host.begin(), on_host.end());
  v = on_host;
  expect("edited", v, {7, 5, 9, 3});

  const thrust::device_ptr<int> owned = thrust::device_malloc<int>(4);
  cudaStream_t stream;
  cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);
  thrust::sequence(thrust::cuda::par.on(stream), owned.get(), owned.get() + 4, 10, -3);
  expect("sequence", owned, owned + 4, {10, 7, 4, 1});
  cudaStreamDestroy(stream);
  thrust::device_free(owned);
}

void use_algorithms() {
  const Ints data = {4, 7, 7, -2, 9, 4}, keys = {1, 1, 2, 3, 3, 3};
  Ints out(6), more(6, 1);
  thrust::transform(data.begin(), data.end(), keys.begin(), out.begin(), 2 * _1 + _2);
  expect("transform", out, {9, 15, 16, -1, 21, 11});
  const auto both = thrust::make_zip_iterator(thrust::make_tuple(data.begin(), more.begin()));
  thrust::for_each(both, both + 6, AddInto());
  expect("for_each", more, {5, 8, 8, -1, 10, 5});
  thrust::exclusive_scan(data.begin(), data.end(), out.begin(), 100);
  expect("exclusive_scan", out, {100, 104, 111, 118, 116, 125});
  thrust::inclusive_scan(data.rbegin(), data.rend(), out.begin(), thrust::minimum<int>());
  expect("inclusive_scan", out, {4, 4, -2, -2, -2, -2});
  thrust::exclusive_scan_by_key(keys.begin(), keys.end(), data.begin(), out.begin());
  expect("scan_by_key", out, {0, 4, 0, 0, -2, 7});
  const auto ends = thrust::reduce_by_key(keys.begin(), keys.end(), data.begin(),
                                          thrust::make_discard_iterator(), out.begin());
  expect("reduce_by_key", out.begin(), ends.second, {11, 7, 11});
  expect("copy_if", out.begin(), thrust::copy_if(data.begin(), data.end(), out.begin(), IsOdd()),
         {7, 7, 9});
  thrust::gather(keys.begin(), keys.end(), data.begin(), out.begin());
  expect("gather", out, {7, 7, 7, -2, -2, -2});
  expect("unique", out.begin(), thrust::unique(out.begin(), out.end()), {7, -2});
  out = data;
  thrust::stable_partition(out.begin(), out.end(), IsOdd());
  expect("partition", out, {7, 7, 9, 4, -2, 4});
  expect("remove", out.begin(), thrust::remove(out.begin(), out.end(), 7), {9, 4, -2, 4});
  const thrust::counting_iterator<int> zero(0);
  thrust::upper_bound(keys.begin(), keys.end(), zero, zero + 6, out.begin());
  thrust::adjacent_difference(out.begin(), out.end(), out.begin());
  expect("histogram", out, {0, 2, 1, 3, 0, 0});
  expect("difference", out.begin(),
         thrust::set_difference(keys.begin(), keys.end(), zero, zero + 4, out.begin()), {1, 3, 3});
  thrust::transform(zero, zero + 6, out.begin(), Draw());
  expect("random", out, {Draw()(0), Draw()(1), Draw()(2), Draw()(3), Draw()(4), Draw()(5)});

  const auto square = [] __host__ __device__(int x) { return x * x; };
  expect("answers",
         Ints{thrust::reduce(data.begin(), data.end()),
              thrust::transform_reduce(data.begin(), data.end(), square, 0, thrust::plus<int>()),
              thrust::inner_product(data.begin(), data.end(), keys.begin(), 0),
              int(thrust::count(data.begin(), data.end(), 7)),
              int(thrust::max_element(keys.begin(), keys.end()) - keys.begin()),
              *thrust::min_element(data.begin(), data.end())},
         {29, 215, 58, 2, 3, -2});
}

void use_sorts() {
  thrust::device_vector<float> keys = {2.5f, -1.0f, 0.0f, -7.0f, -0.0f, 2.5f};
  Ints order(6);
  thrust::sequence(order.begin(), order.end());
  thrust::stable_sort_by_key(keys.begin(), keys.end(), order.begin(), thrust::greater<float>());
  expect("by_key", order, {0, 5, 2, 4, 1, 3});
  const auto by_parity = [] __device__(int a, int b) -> bool { return a % 2 < b % 2; };
  thrust::stable_sort_by_key(order.begin(), order.end(), keys.begin(), by_parity);
  expect("comparison", order, {0, 2, 4, 5, 1, 3});
  expect("moved along", keys.begin(), keys.end(), {2, 0, 0, 2, -1, -7});

  thrust::host_vector<int> many(100000);
  thrust::generate(many.begin(), many.end(), thrust::minstd_rand());
  thrust::transform(many.begin(), many.end(), many.begin(), _1 - (1 << 30));
  Ints sorted = many;
  thrust::sort(sorted.begin(), sorted.end());
  std::sort(many.begin(), many.end());
  assert(sorted == many);
}

// Added one by one, these would stop growing at 2^24.
void add_floats() {
  const thrust::device_vector<float> values(20000, 1025.0f);
  const auto same = thrust::make_constant_iterator(1025.0f);
  assert(std::abs(thrust::reduce(values.begin(), values.end()) - 20500000) < 50);
  assert(std::abs(thrust::reduce(same, same + 20000) - 20500000) < 50);
}

int main() {
  use_vectors();
  use_algorithms();
  use_sorts();
  add_floats();
}
