// Bytes that nobody wrote are copied but never used: a struct's padding and a buffer's tail.
#include <cstdio>

struct Record {
  char tag;
  double weight;
  short id;
};

struct alignas(8) Small {
  char tag;
  int value;
};

__global__ void create(Record* records, Small* smalls) {
  int t = threadIdx.x;
  records[t].tag = 'a' + t;
  records[t].weight = t / 2.0;
  records[t].id = t;
  smalls[t].tag = 'A' + t;
  smalls[t].value = t * t;
}

__global__ void reverse(Record* records, const Small* smalls) {
  __shared__ Record staged[20];
  int t = threadIdx.x;
  staged[t] = records[t];
  __syncthreads();
  Record r = staged[19 - t];
  Small s = smalls[t];
  r.id += s.value + s.tag;
  records[t] = r;
}

int main() {
  Record host[64], *records, *backup;
  Small* smalls;
  cudaMalloc(&records, sizeof host);
  cudaMalloc(&backup, sizeof host);
  cudaMalloc(&smalls, 20 * sizeof(Small));
  create<<<1, 20>>>(records, smalls);
  cudaMemcpy(backup, records, sizeof host, cudaMemcpyDeviceToDevice);
  reverse<<<1, 20>>>(backup, smalls);
  cudaMemcpy(host, backup, sizeof host, cudaMemcpyDeviceToHost);
  cudaFree(records);
  cudaFree(backup);
  cudaFree(smalls);
  bool ok = true;
  for (int t = 0; t < 20; ++t) {
    ok &= host[t].tag == 't' - t && host[t].weight == (19 - t) / 2.0;
    ok &= host[t].id == 19 + t * t + 'A';
  }
  printf("%c %.1f %d\n", host[3].tag, host[3].weight, host[3].id);
  return !ok;
}
