#include "emulator/runtime/libraries/cccl/native_work.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <type_traits>

#include "emulator/runtime/checks/unset_values.hpp"
#include "emulator/runtime/libraries/operands.hpp"

namespace warpup_emu::cccl {
namespace {

bool may_be_unset(Range range) {
  const Region* region = region_at(range.begin);
  if (region != nullptr && region->space != Space::host &&
      first_unset(*region, range.begin - region->base(), range.size, 1))
    return true;
  for (uintptr_t word = (range.begin + 3) / 4 * 4; word + 4 <= range.end(); word += 4) {
    if (holds_unset_word(word)) return true;
  }
  return false;
}

Operand operand_for(Range range) {
  return Operand::vector("range", bytes_at(range.begin), 1, static_cast<int64_t>(range.size));
}

// Calls `visit` with a zero of the type. Narrower types are left to checked code.
template <class Visit>
bool with_type(Number type, Visit visit) {
  switch (type) {
    case Number::i32: return visit(int32_t{});
    case Number::u32: return visit(uint32_t{});
    case Number::i64: return visit(int64_t{});
    case Number::u64: return visit(uint64_t{});
    case Number::f32: return visit(float{});
    case Number::f64: return visit(double{});
    default: return false;
  }
}

template <class T>
T* elements_of(Numbers numbers) {
  return static_cast<T*>(const_cast<void*>(numbers.first));
}

template <class T>
T element_as(Numbers numbers, size_t i) {
  switch (numbers.type) {
    case Number::i8: return static_cast<T>(elements_of<int8_t>(numbers)[i]);
    case Number::u8: return static_cast<T>(elements_of<uint8_t>(numbers)[i]);
    case Number::i16: return static_cast<T>(elements_of<int16_t>(numbers)[i]);
    case Number::u16: return static_cast<T>(elements_of<uint16_t>(numbers)[i]);
    case Number::i32: return static_cast<T>(elements_of<int32_t>(numbers)[i]);
    case Number::u32: return static_cast<T>(elements_of<uint32_t>(numbers)[i]);
    case Number::i64: return static_cast<T>(elements_of<int64_t>(numbers)[i]);
    case Number::u64: return static_cast<T>(elements_of<uint64_t>(numbers)[i]);
    case Number::f32: return static_cast<T>(elements_of<float>(numbers)[i]);
    default: return static_cast<T>(elements_of<double>(numbers)[i]);
  }
}

// Whole numbers wrap around, as on a GPU.
template <class T>
T sum_of(T a, T b) {
  if constexpr (std::is_integral_v<T>) {
    __builtin_add_overflow(a, b, &a);
    return a;
  } else {
    return a + b;
  }
}

// The total of the `span` elements from `first` on, or of as many as there are.
template <class T>
T total_in_tree(Numbers in, Combine combine, size_t first, size_t span) {
  const size_t part = span / kReductionFan;
  T total{};
  for (size_t i = first; i < std::min(first + span, in.count); i += part) {
    const T next = part == 1 ? element_as<T>(in, i) : total_in_tree<T>(in, combine, i, part);
    total = i == first                    ? next
            : combine == Combine::plus    ? sum_of(total, next)
            : combine == Combine::minimum ? std::min(total, next)
                                          : std::max(total, next);
  }
  return total;
}

template <class T>
void sum_scan(Numbers in, T* out, T start, bool is_inclusive) {
  // A float would stop growing at 2^24, which it does not in a GPU's tree.
  std::conditional_t<std::is_same_v<T, float>, double, T> total = start;
  for (size_t i = 0; i < in.count; ++i) {
    const auto before = total;
    total = sum_of<decltype(total)>(total, elements_of<T>(in)[i]);
    out[i] = static_cast<T>(is_inclusive ? total : before);
  }
}

}  // namespace

size_t size_of(Number type) {
  constexpr std::array<size_t, 11> kSizes = {0, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
  return kSizes[static_cast<size_t>(type)];
}

bool run_natively(const Call& call, const std::vector<Range>& inputs,
                  const std::vector<Range>& outputs, const std::function<void()>& work) {
  if (context.gpu_thread != nullptr) return false;
  const RuntimeLock lock;
  if (!inputs.empty()) run_queued_work();
  if (std::any_of(inputs.begin(), inputs.end(), may_be_unset)) return false;
  if (!call.is_for_gpu) {
    // What is read is also written, in all the work that the host does here.
    for (const Range range : outputs)
      announce_access(bytes_at(range.begin), range.size, Access::write, WARPUP_CALLER);
    work();
    return true;
  }
  queue_call(ApiCall(call.name, WARPUP_CALLER), call.stream, [=](RunningCall& running_call) {
    const auto reads = [&](Range range) { return running_call.reads(operand_for(range)); };
    const auto writes = [&](Range range) { return running_call.writes(operand_for(range)); };
    if (std::all_of(inputs.begin(), inputs.end(), reads) &&
        std::all_of(outputs.begin(), outputs.end(), writes))
      work();
  });
  return true;
}

bool fill_natively(const Call& call, void* first, size_t count, const void* value, size_t size) {
  constexpr size_t kWorthIt = 64;
  if ((!call.is_for_gpu && count < kWorthIt) || context.gpu_thread != nullptr ||
      may_be_unset({address_of(value), size}))
    return false;
  const std::string element(static_cast<const char*>(value), size);
  return run_natively(call, {}, {{address_of(first), count * size}}, [=] {
    char* bytes = static_cast<char*>(first);
    std::memcpy(bytes, element.data(), size);
    for (size_t done = size; done < count * size; done *= 2)
      std::memcpy(bytes + done, bytes, std::min(done, count * size - done));
  });
}

bool count_up_natively(const Call& call, Numbers out, long long start, long long step) {
  return with_type(out.type, [&](auto zero) {
    using T = decltype(zero);
    return run_natively(call, {}, {bytes_of(out)}, [=] {
      long long next = start;
      for (size_t i = 0; i < out.count; ++i, next = sum_of(next, step))
        elements_of<T>(out)[i] = static_cast<T>(next);
    });
  });
}

bool reduce_natively(const Call& call, Numbers in, Combine combine, Numbers result) {
  size_t span = kReductionFan;
  while (span < in.count) span *= kReductionFan;
  return combine != Combine::other && with_type(result.type, [&](auto zero) {
           using T = decltype(zero);
           return run_natively(call, {bytes_of(in)}, {bytes_of(result)}, [=] {
             *elements_of<T>(result) = total_in_tree<T>(in, combine, 0, span);
           });
         });
}

bool sum_scan_natively(const Call& call, Numbers in, void* out, const void* start,
                       bool is_inclusive) {
  return with_type(in.type, [&](auto zero) {
    using T = decltype(zero);
    const T first_total = *static_cast<const T*>(start);
    return run_natively(call, {bytes_of(in)}, {{address_of(out), bytes_of(in).size}},
                        [=] { sum_scan(in, static_cast<T*>(out), first_total, is_inclusive); });
  });
}

}  // namespace warpup_emu::cccl
