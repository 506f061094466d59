// A class frees its device buffer and forgets its pinned one.
template <class T>
struct Mirror {
  T *host, *device;
  explicit Mirror(size_t n) {
    cudaMallocHost(&host, n * sizeof(T));  // warning: leak
    cudaMalloc(&device, n * sizeof(T));
  }
  ~Mirror() { cudaFree(device); }
};

int main() {
  Mirror<int> values(1);
  values.host[0] = 3;
  cudaMemcpy(values.device, values.host, sizeof(int), cudaMemcpyHostToDevice);
}
