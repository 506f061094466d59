// A struct still points to the old buffer after a new one of the same size replaced it.
struct View {
  int* items;
  int size;
};

__global__ void number(View view) {
  int i = threadIdx.x;
  if (i < view.size) view.items[i] = i;  // error: use-after-free
}

int main() {
  int* items;
  cudaMalloc(&items, 100 * sizeof(int));
  View view{items, 100};
  cudaFree(items);
  cudaMalloc(&items, 100 * sizeof(int));
  number<<<1, 128>>>(view);
  cudaDeviceSynchronize();
  cudaFree(items);
}
