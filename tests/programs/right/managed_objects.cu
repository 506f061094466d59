// Managed memory: a class that allocates itself there, a linked list, a variable, std::sort.
#include <algorithm>
#include <cstdio>
#include <numeric>

struct Managed {
  void* operator new(size_t bytes) {
    void* p;
    cudaMallocManaged(&p, bytes);
    return p;
  }
  void operator delete(void* p) { cudaFree(p); }
};

struct Node : Managed {
  int value;
  Node* next;
};

__device__ __managed__ int total = 5;

__global__ void walk(const Node* node) {
  for (; node; node = node->next) total += node->value;
}

__global__ void scramble(int* v, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) v[i] = (v[i] * 7 + total) % n;
}

int main() {
  Node* head = nullptr;
  for (int k = 1; k <= 4; ++k) {
    Node* node = new Node;
    node->value = k;
    node->next = head;
    head = node;
  }
  const int n = 1000;
  int* v;
  cudaMallocManaged(&v, n * sizeof(int), cudaMemAttachGlobal);
  std::iota(v, v + n, 0);
  total += 100;
  walk<<<1, 1>>>(head);
  scramble<<<4, 256>>>(v, n);
  cudaDeviceSynchronize();
  printf("total %d, second %d\n", total, v[1]);
  std::sort(v, v + n);
  bool ok = total == 115;
  for (int i = 0; i < n; ++i) ok &= v[i] == i;
  while (head) {
    Node* next = head->next;
    delete head;
    head = next;
  }
  cudaFree(v);
  return ok ? 0 : 1;
}
