// A radix sort for plain numbers, and a merge sort for everything else. Both are stable.

#include <algorithm>
#include <array>
#include <cstring>
#include <numeric>
#include <vector>

#include "emulator/runtime/launch/launch.hpp"
#include "emulator/runtime/libraries/cccl/native_work.hpp"
#include "emulator/runtime/libraries/operands.hpp"

namespace warpup_emu::cccl {
namespace {

// Changes a number's bits so that, as an unsigned number, they rise in the order that is wanted.
template <class Bits>
class SortKey {
 public:
  SortKey(Number type, bool is_descending)
      : is_float_(type >= Number::f32),
        is_signed_(type == Number::i8 || type == Number::i16 || type == Number::i32 ||
                   type == Number::i64),
        reversal_(is_descending ? ~Bits{0} : 0) {}

  Bits operator()(Bits bits) const {
    constexpr Bits kSign = Bits{1} << (8 * sizeof(Bits) - 1);
    if (is_float_) bits = bits > kSign ? ~bits : bits | kSign;  // so -0 counts as 0
    return (is_signed_ ? bits ^ kSign : bits) ^ reversal_;
  }

 private:
  bool is_float_, is_signed_;
  Bits reversal_;
};

// `places`, unless it is empty, is moved along with the keys.
template <class Bits>
void radix_sort(Numbers numbers, SortOrder order, std::vector<uint32_t>& places) {
  constexpr int kDigitBits = 8;
  const SortKey<Bits> key_of(numbers.type, order.is_descending);
  const int end_bit = std::min<int>(order.end_bit, 8 * sizeof(Bits));
  std::vector<Bits> spare(numbers.count);
  std::vector<uint32_t> spare_places(places.size());
  Bits* const keys = static_cast<Bits*>(const_cast<void*>(numbers.first));
  Bits *from = keys, *to = spare.data();
  for (int bit = std::max(order.begin_bit, 0); bit < end_bit; bit += kDigitBits) {
    const unsigned mask = (1U << std::min(kDigitBits, end_bit - bit)) - 1;
    std::array<size_t, 1 << kDigitBits> next{};
    for (size_t i = 0; i < numbers.count; ++i) ++next[key_of(from[i]) >> bit & mask];
    if (next[key_of(from[0]) >> bit & mask] == numbers.count) continue;
    std::exclusive_scan(next.begin(), next.end(), next.begin(), size_t{0});
    for (size_t i = 0; i < numbers.count; ++i) {
      const size_t place = next[key_of(from[i]) >> bit & mask]++;
      to[place] = from[i];
      if (!places.empty()) spare_places[place] = places[i];
    }
    std::swap(from, to);
    places.swap(spare_places);
  }
  if (from != keys) std::copy(spare.begin(), spare.end(), keys);
}

void sort_numbers(Numbers keys, SortOrder order, char* values, size_t size) {
  std::vector<uint32_t> places(size == 0 ? 0 : keys.count);
  std::iota(places.begin(), places.end(), 0);
  switch (size_of(keys.type)) {
    case 1: radix_sort<uint8_t>(keys, order, places); break;
    case 2: radix_sort<uint16_t>(keys, order, places); break;
    case 4: radix_sort<uint32_t>(keys, order, places); break;
    default: radix_sort<uint64_t>(keys, order, places);
  }
  const std::vector<char> before(values, values + places.size() * size);
  for (size_t i = 0; i < places.size(); ++i)
    std::memcpy(values + i * size, &before[places[i] * size], size);
}

// A kernel may not touch the emulator's own memory, so the program's comparison is handed copies of
// the two elements, on the stack.
class Merger {
 public:
  Merger(size_t size, IsLess is_less, void* comparison, char* left, char* right)
      : size_(size), is_less_(is_less), comparison_(comparison), left_(left), right_(right) {}

  void merge(const char* a, const char* middle, const char* end, char* to) const {
    const char* b = middle;
    for (; a != middle && b != end; to += size_) {
      std::memcpy(left_, a, size_);
      std::memcpy(right_, b, size_);
      // A sort is no endless loop, even if it only compares a few values again and again.
      if (context.gpu_thread != nullptr) running->made_progress = true;
      const char*& taken = is_less_(comparison_, right_, left_) ? b : a;
      std::memcpy(to, taken, size_);
      taken += size_;
    }
    std::copy(b, end, std::copy(a, middle, to));
  }

 private:
  size_t size_;
  IsLess is_less_;
  void* comparison_;
  char *left_, *right_;
};

}  // namespace

bool sort_natively(const Call& call, Numbers keys, SortOrder order, void* values, size_t size) {
  std::vector<Range> ranges = {bytes_of(keys)};
  if (size != 0) ranges.push_back({address_of(values), keys.count * size});
  return keys.count <= UINT32_MAX && run_natively(call, ranges, ranges, [=] {
           sort_numbers(keys, order, static_cast<char*>(values), size);
         });
}

void sort_elements(void* first, size_t count, size_t size, IsLess is_less, void* comparison) {
  constexpr size_t kAlignmentBits = 1024;
  const size_t bytes = count * size;
  const Merger merger(size, is_less, comparison,
                      static_cast<char*>(__builtin_alloca_with_align(size, kAlignmentBits)),
                      static_cast<char*>(__builtin_alloca_with_align(size, kAlignmentBits)));
  announce_access(first, bytes, Access::read, WARPUP_CALLER);
  std::vector<char> from(static_cast<char*>(first), static_cast<char*>(first) + bytes), to(bytes);
  for (size_t run = size; run < bytes; run *= 2) {
    for (size_t at = 0; at < bytes; at += 2 * run) {
      merger.merge(&from[at], from.data() + std::min(at + run, bytes),
                   from.data() + std::min(at + 2 * run, bytes), &to[at]);
    }
    from.swap(to);
  }
  announce_access(first, bytes, Access::write, WARPUP_CALLER);
  std::memcpy(first, from.data(), bytes);
}

}  // namespace warpup_emu::cccl
