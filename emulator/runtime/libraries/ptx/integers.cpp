// PTX's instructions for whole numbers, bits and predicates.

#include <algorithm>

#include "emulator/runtime/libraries/ptx/statement.hpp"

namespace warpup_emu::ptx {
namespace {

// The sources of an instruction. `a` and `b` are extended as its type asks.
struct Wholes {
  const Instruction& instruction;
  Type type;
  uint64_t a, b, c, d;

  bool is_less(uint64_t x, uint64_t y) const {
    return type.is_signed() ? static_cast<int64_t>(x) < static_cast<int64_t>(y) : x < y;
  }
  __int128_t wide(uint64_t x) const {
    return type.is_signed() ? __int128_t{static_cast<int64_t>(x)} : __int128_t{x};
  }
};

template <uint64_t (*kResult)(const Wholes&)>
void run_on_wholes(Machine& machine, const Instruction& instruction) {
  const Type type = instruction.types[0];
  std::array<uint64_t, 4> sources{};
  for (size_t i = 1; i < instruction.operands.size(); ++i)
    sources[i - 1] = machine.get(instruction.operands[i]);
  machine.set(instruction.operands[0], kResult({instruction, type, type.extend(sources[0]),
                                                type.extend(sources[1]), sources[2], sources[3]}));
}

uint64_t sum(const Wholes& in) { return in.a + in.b; }
uint64_t difference(const Wholes& in) { return in.a - in.b; }
uint64_t negation(const Wholes& in) { return 0 - in.a; }
uint64_t magnitude(const Wholes& in) { return in.is_less(in.a, 0) ? 0 - in.a : in.a; }
uint64_t smaller(const Wholes& in) { return in.is_less(in.a, in.b) ? in.a : in.b; }
uint64_t larger(const Wholes& in) { return in.is_less(in.a, in.b) ? in.b : in.a; }
uint64_t both_bits(const Wholes& in) { return in.a & in.b; }
uint64_t either_bits(const Wholes& in) { return in.a | in.b; }
uint64_t different_bits(const Wholes& in) { return in.a ^ in.b; }
uint64_t other_bits(const Wholes& in) { return ~in.a; }
uint64_t set_bits(const Wholes& in) { return __builtin_popcountll(in.a); }

// For mul, `c` is 0.
uint64_t product_plus(const Wholes& in) {
  const __uint128_t product = static_cast<__uint128_t>(in.wide(in.a)) * in.wide(in.b);
  return static_cast<uint64_t>(in.instruction.has("hi") ? product >> in.type.bits : product) + in.c;
}

// A GPU does not stop at a division by zero.
uint64_t quotient(const Wholes& in) {
  return in.b == 0 ? ~0ULL : static_cast<uint64_t>(in.wide(in.a) / in.wide(in.b));
}
uint64_t rest_of_division(const Wholes& in) {
  return in.b == 0 ? ~0ULL : static_cast<uint64_t>(in.wide(in.a) % in.wide(in.b));
}

uint64_t shifted_left(const Wholes& in) { return in.b >= in.type.bits ? 0 : in.a << in.b; }
uint64_t shifted_right(const Wholes& in) {
  return static_cast<uint64_t>(in.wide(in.a) >> std::min<uint64_t>(in.b, in.type.bits));
}
uint64_t funnel_shifted(const Wholes& in) {
  const uint64_t both = in.b << 32 | in.a;
  const uint64_t shift = in.instruction.has("clamp") ? std::min<uint64_t>(in.c, 32) : in.c % 32;
  return in.instruction.has("l") ? both << shift >> 32 : both >> shift;
}

uint64_t leading_zeros(const Wholes& in) {
  return in.a == 0 ? in.type.bits : __builtin_clzll(in.a) - (64 - in.type.bits);
}
uint64_t highest_bit(const Wholes& in) {
  const uint64_t bits = in.is_less(in.a, 0) ? ~in.a : in.a;
  if (bits == 0) return ~0ULL;
  const unsigned place = 63 - __builtin_clzll(bits);
  return in.instruction.has("shiftamt") ? in.type.bits - 1 - place : place;
}
uint64_t reversed_bits(const Wholes& in) {
  uint64_t reversed = 0;
  for (unsigned bit = 0; bit < in.type.bits; ++bit) reversed = reversed << 1 | (in.a >> bit & 1);
  return reversed;
}

uint64_t extracted_field(const Wholes& in) {
  const unsigned start = std::min<unsigned>(in.b & 0xFF, in.type.bits), length = in.c & 0xFF;
  if (length == 0) return 0;
  const Type field{in.type.kind, std::min(length, in.type.bits)};
  return field.extend(static_cast<uint64_t>(in.wide(in.a) >> start));
}
uint64_t inserted_field(const Wholes& in) {
  const unsigned start = in.c & 0xFF;
  if (start >= in.type.bits) return in.b;
  const uint64_t field = low_bits(in.d & 0xFF) << start;
  return (in.b & ~field) | (in.a << start & field);
}

// The top bit of a selector asks for the byte's sign instead of the byte.
uint64_t permuted_bytes(const Wholes& in) {
  uint64_t result = 0;
  for (unsigned i = 0; i < 4; ++i) {
    const uint64_t selector = in.c >> 4 * i, byte = (in.b << 32 | in.a) >> selector % 8 * 8 & 0xFF;
    result |= ((selector & 8) != 0 ? byte / 0x80 * 0xFF : byte) << 8 * i;
  }
  return result;
}

// `d` is a truth table of the other three.
uint64_t looked_up_bits(const Wholes& in) {
  uint64_t result = 0;
  for (unsigned row = 0; row < 8; ++row) {
    if ((in.d >> row & 1) == 0) continue;
    result |= ((row & 4) != 0 ? in.a : ~in.a) & ((row & 2) != 0 ? in.b : ~in.b) &
              ((row & 1) != 0 ? in.c : ~in.c);
  }
  return result;
}

uint64_t dot_product_of_bytes(const Wholes& in) {
  const Type of_a{in.type.kind, 8}, of_b{in.instruction.types[1].kind, 8};
  uint64_t total = in.c;
  for (unsigned at = 0; at < 32; at += 8)
    total += of_a.extend(in.a >> at) * of_b.extend(in.b >> at);
  return total;
}

void convert_whole(Machine& machine, const Instruction& instruction) {
  const Type to = instruction.types[0], from = instruction.types[1];
  const uint64_t bits = from.extend(machine.get(instruction.operands[1]));
  __int128_t value = from.is_signed() ? __int128_t{static_cast<int64_t>(bits)} : __int128_t{bits};
  const __int128_t highest = low_bits(to.is_signed() ? to.bits - 1 : to.bits);
  if (instruction.has("sat"))
    value = std::clamp<__int128_t>(value, to.is_signed() ? -highest - 1 : 0, highest);
  machine.set(instruction.operands[0], to.extend(static_cast<uint64_t>(value)));
}

void compare_wholes(Machine& machine, const Instruction& instruction) {
  const Type type = instruction.types[0];
  const Wholes in{instruction,
                  type,
                  type.extend(machine.get(instruction.operands[1])),
                  type.extend(machine.get(instruction.operands[2])),
                  0,
                  0};
  const auto has_any = [&](auto... words) { return (instruction.has(words) || ...); };
  set_predicates(machine, instruction,
                 in.a == in.b             ? has_any("eq", "le", "ge", "ls", "hs")
                 : in.is_less(in.a, in.b) ? has_any("ne", "lt", "le", "lo", "ls")
                                          : has_any("ne", "gt", "ge", "hi", "hs"));
}

}  // namespace

void set_predicates(Machine& machine, const Instruction& instruction, bool holds) {
  const uint64_t other = instruction.operands.size() > 3 ? machine.get(instruction.operands[3]) : 0;
  uint64_t value = holds ? 1 : 0;
  for (const Term& result : instruction.operands[0]) {
    machine.set(result, instruction.has("and")  ? value & other
                        : instruction.has("or") ? value | other
                                                : value ^ other);
    value ^= 1;
  }
}

const std::vector<Opcode>& integer_opcodes() {
  static const auto* opcodes = new std::vector<Opcode>{
      {"add", "", 3, 3, 1, true, run_on_wholes<sum>},
      {"sub", "", 3, 3, 1, true, run_on_wholes<difference>},
      {"mul", " lo hi wide ", 3, 3, 1, true, run_on_wholes<product_plus>},
      {"mad", " lo hi wide ", 4, 4, 1, true, run_on_wholes<product_plus>},
      {"div", "", 3, 3, 1, true, run_on_wholes<quotient>},
      {"rem", "", 3, 3, 1, true, run_on_wholes<rest_of_division>},
      {"neg", "", 2, 2, 1, true, run_on_wholes<negation>},
      {"abs", "", 2, 2, 1, true, run_on_wholes<magnitude>},
      {"min", "", 3, 3, 1, true, run_on_wholes<smaller>},
      {"max", "", 3, 3, 1, true, run_on_wholes<larger>},
      {"and", "", 3, 3, 1, true, run_on_wholes<both_bits>},
      {"or", "", 3, 3, 1, true, run_on_wholes<either_bits>},
      {"xor", "", 3, 3, 1, true, run_on_wholes<different_bits>},
      {"not", "", 2, 2, 1, true, run_on_wholes<other_bits>},
      {"shl", "", 3, 3, 1, true, run_on_wholes<shifted_left>},
      {"shr", "", 3, 3, 1, true, run_on_wholes<shifted_right>},
      {"shf", " l r wrap clamp ", 4, 4, 1, true, run_on_wholes<funnel_shifted>},
      {"popc", "", 2, 2, 1, true, run_on_wholes<set_bits>},
      {"clz", "", 2, 2, 1, true, run_on_wholes<leading_zeros>},
      {"bfind", " shiftamt ", 2, 2, 1, true, run_on_wholes<highest_bit>},
      {"brev", "", 2, 2, 1, true, run_on_wholes<reversed_bits>},
      {"bfe", "", 4, 4, 1, true, run_on_wholes<extracted_field>},
      {"bfi", "", 5, 5, 1, true, run_on_wholes<inserted_field>},
      {"prmt", "", 4, 4, 1, true, run_on_wholes<permuted_bytes>},
      {"lop3", "", 5, 5, 1, true, run_on_wholes<looked_up_bits>},
      {"dp4a", "", 4, 4, 2, true, run_on_wholes<dot_product_of_bytes>},
      {"cvt", " sat ", 2, 2, 2, true, convert_whole},
      {"setp", " eq ne lt le gt ge lo ls hi hs and or xor ", 3, 4, 1, true, compare_wholes}};
  return *opcodes;
}

}  // namespace warpup_emu::ptx
