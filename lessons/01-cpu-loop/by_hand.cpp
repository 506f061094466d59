// A whole program, with nothing from warpup in it:
//
//   g++ lessons/01-cpu-loop/by_hand.cpp -o /tmp/by_hand && /tmp/by_hand

#include <chrono>
#include <cstdio>
#include <vector>

int main() {
  const size_t n = 10'000'000;
  const std::vector<float> from(n, 1.5F);
  std::vector<float> to(n);

  const auto start = std::chrono::steady_clock::now();
  for (size_t i = 0; i < n; ++i) {
    to[i] = 2 * from[i];
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  // A time means nothing until the answer is known to be right.
  for (size_t i = 0; i < n; ++i) {
    if (to[i] != 3.0F) {
      std::printf("element %zu is wrong\n", i);
      return 1;
    }
  }
  const double bytes_moved = 2.0 * n * sizeof(float);  // one read and one write for each element
  std::printf("Doubled %zu floats in %.1f ms: %.2f GB/s\n", n, elapsed.count() * 1e3,
              bytes_moved / elapsed.count() / 1e9);
}
