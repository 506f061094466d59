// 199 is also the byte that the emulator fills new memory with. `new` is a plain name in C.
void fill(void* bytes, int count) {
  unsigned char* new = bytes;
  for (int i = 0; i < count; ++i) new[i] = 199;
}
