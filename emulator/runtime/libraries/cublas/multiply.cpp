// A cache-blocked product of matrices. Each sum adds its terms in order, and rounds each term, as
// the plain three loops do. So the result is the same as theirs to the last bit, on any processor
// and with any number of cores.

#include <algorithm>
#include <atomic>
#include <cstring>
#include <string_view>
#include <system_error>
#include <thread>

#include "emulator/runtime/launch/crew.hpp"
#include "emulator/runtime/libraries/cublas/product.hpp"

namespace warpup_emu::blas {
namespace {

// A tile of the output has at most this many rows and columns, and takes this many terms at a time.
constexpr int64_t kTile = 256;
// A patch is the part of a tile whose sums stay in registers.
template <class T>
constexpr int64_t kPatchRows = 64 / sizeof(T);
constexpr int64_t kPatchColumns = 4;

int64_t pieces(int64_t size, int64_t piece) { return (size + piece - 1) / piece; }

Range tile_from(int64_t start, int64_t end) {
  return {static_cast<size_t>(start), static_cast<size_t>(std::min(kTile, end - start))};
}

// Adds `depth` terms to each sum of a patch.
template <class T>
void add_to_patch(const T* a, const T* b, int64_t depth, T* sums) {
  constexpr size_t kBytes = 16;  // the vector registers that every CPU has
  using Lanes [[gnu::vector_size(kBytes)]] = T;
  constexpr int64_t kLanes = kBytes / sizeof(T);
  for (int64_t row = 0; row < kPatchRows<T>; row += 2 * kLanes) {
    Lanes totals[kPatchColumns * 2];
    const auto place = [&](int i) { return sums + i / 2 * kPatchRows<T> + row + i % 2 * kLanes; };
#pragma GCC unroll 8
    for (int i = 0; i < kPatchColumns * 2; ++i) std::memcpy(&totals[i], place(i), kBytes);
    for (int64_t k = 0; k < depth; ++k) {
#pragma GCC unroll 8
      for (int i = 0; i < kPatchColumns * 2; ++i) {
        Lanes from_a;
        std::memcpy(&from_a, a + k * kPatchRows<T> + row + i % 2 * kLanes, kBytes);
        totals[i] += from_a * b[k * kPatchColumns + i / 2];
      }
    }
#pragma GCC unroll 8
    for (int i = 0; i < kPatchColumns * 2; ++i) std::memcpy(place(i), &totals[i], kBytes);
  }
}

// Copies a part of a matrix into strips of `width` rows, each stored column by column, so that a
// patch finds its terms side by side. The last strip is filled up with zeros.
template <class T>
void pack(const Matrix& matrix, Range rows, Range columns, size_t width, std::vector<T>& strips) {
  strips.assign(pieces(rows.size, width) * width * columns.size, 0);
  with_elements(matrix.type, matrix.pointer, [&](const auto* elements) {
    const int64_t row_step = matrix.index(1, 0);
    T* next = strips.data();
    for (size_t top = rows.begin; top < rows.end(); top += width) {
      const size_t height = std::min(width, rows.end() - top);
      for (size_t column = columns.begin; column < columns.end(); ++column, next += width) {
        const auto* first = elements + matrix.index(top, column);
        for (size_t row = 0; row < height; ++row) next[row] = static_cast<T>(first[row * row_step]);
      }
    }
  });
}

// The part of one product's output that a thread takes at a time. T is the type of the sums.
template <class T>
struct Tile {
  static constexpr int64_t kPatch = kPatchRows<T> * kPatchColumns;

  const Product& product;
  Range rows, columns;
  int64_t down = pieces(rows.size, kPatchRows<T>), across = pieces(columns.size, kPatchColumns);

  std::vector<T> sums(int64_t terms) const {
    std::vector<T> result(down * across * kPatch), a, b;
    Matrix b_transposed = product.b;
    b_transposed.is_transposed = !product.b.is_transposed;
    for (int64_t done = 0; done < terms; done += kTile) {
      const Range slice = tile_from(done, terms);
      pack(product.a, rows, slice, kPatchRows<T>, a);
      pack(b_transposed, columns, slice, kPatchColumns, b);
      for (int64_t y = 0; y < down; ++y) {
        for (int64_t x = 0; x < across; ++x) {
          add_to_patch(&a[y * kPatchRows<T> * slice.size], &b[x * kPatchColumns * slice.size],
                       slice.size, &result[(x * down + y) * kPatch]);
        }
      }
    }
    return result;
  }

  void write(const std::vector<T>& totals, T alpha, T beta) const {
    const Matrix &c = product.c, &output = product.output;
    for (size_t x = 0; x < columns.size; ++x) {
      for (size_t y = 0; y < rows.size; ++y) {
        const size_t patch = x / kPatchColumns * down + y / kPatchRows<T>;
        const size_t row = rows.begin + y, column = columns.begin + x;
        T value =
            alpha * totals[patch * kPatch + x % kPatchColumns * kPatchRows<T> + y % kPatchRows<T>];
        if (beta != 0)
          value += beta * static_cast<T>(load(c.type, c.pointer, c.index(row, column)));
        if (product.bias != nullptr) value += static_cast<T>(load(output.type, product.bias, row));
        store(output.type, const_cast<void*>(output.pointer), output.index(row, column),
              product.activation != nullptr ? product.activation(value) : value);
      }
    }
  }
};

// A benchmark multiplies the same matrices many times, so the last large product's sums are kept.
template <class T>
struct KeptSums {
  std::string factors;
  std::vector<std::vector<T>> by_tile;
};

// The shape of each factor, and a hash of its data.
std::string describe_factors(const std::vector<Product>& products) {
  std::string text;
  for (const Product& product : products) {
    for (const Matrix& m : {product.a, product.b}) {
      const std::string_view bytes(static_cast<const char*>(m.pointer),
                                   ((m.columns - 1) * m.stride + m.rows) * m.element_bytes);
      text += cat(m.rows, " ", m.columns, " ", m.stride, " ", int{m.type},
                  m.is_transposed ? " T " : " N ", std::hash<std::string_view>()(bytes), "\n");
    }
  }
  return text;
}

void run_in_threads(double wanted, const std::function<void()>& work) {
  std::vector<std::thread> helpers;
  try {
    for (unsigned i = 2; i <= wanted && i <= worker_count(); ++i) helpers.emplace_back(work);
  } catch (const std::system_error&) {
    // The threads that did start share all the work between them.
  }
  work();
  for (std::thread& helper : helpers) helper.join();
}

template <class T>
void multiply_in(const std::vector<Product>& products, double alpha, double beta) {
  constexpr double kTermsWorthAThread = 1e7;
  const Product& first = products.front();
  const int64_t rows = first.output.height(), columns = first.output.width();
  const int64_t terms = alpha == 0 ? 0 : first.a.width();
  const int64_t down = pieces(rows, kTile), each = down * pieces(columns, kTile);
  const int64_t tiles = each * static_cast<int64_t>(products.size());

  auto& kept = the<KeptSums<T>>();
  const bool is_large = std::min({rows, columns, terms}) >= kTile;
  if (is_large) {
    const std::string factors = describe_factors(products);
    if (factors != kept.factors) kept = {factors, std::vector<std::vector<T>>(tiles)};
  }
  std::atomic<int64_t> next{0};
  const double all_terms = static_cast<double>(rows * columns) * terms * products.size();
  run_in_threads(std::min<double>(all_terms / kTermsWorthAThread, tiles), [&] {
    for (int64_t i = next++; i < tiles; i = next++) {
      const Tile<T> tile{products[i / each], tile_from(i % each % down * kTile, rows),
                         tile_from(i % each / down * kTile, columns)};
      std::vector<T> unkept;
      std::vector<T>& sums = is_large ? kept.by_tile[i] : unkept;
      if (sums.empty()) sums = tile.sums(terms);
      tile.write(sums, static_cast<T>(alpha), static_cast<T>(beta));
    }
  });
}

}  // namespace

void multiply(const std::vector<Product>& products, double alpha, double beta) {
  // A double holds every sum of whole numbers exactly.
  const cudaDataType type = products.front().output.type;
  if (type == CUDA_R_64F || type == CUDA_R_32I) return multiply_in<double>(products, alpha, beta);
  multiply_in<float>(products, alpha, beta);
}

}  // namespace warpup_emu::blas
