// The host sets a field of a struct that lives on the device.
struct List {
  int size;
  int* items;
};

int main() {
  List* list;
  int* items;
  cudaMalloc(&list, sizeof(List));
  cudaMalloc(&items, 16 * sizeof(int));
  list->items = items;  // error: device-pointer-on-host
  cudaFree(items);
  cudaFree(list);
}
