// PTX's instructions for floating-point numbers. The approximate ones are exact here.

#include <algorithm>
#include <cmath>

#include "emulator/runtime/libraries/float16.hpp"
#include "emulator/runtime/libraries/ptx/statement.hpp"

namespace warpup_emu::ptx {
namespace {

Format16 format_of(Type type) {
  return type.kind == Type::Kind::bfloat ? Format16::bfloat16 : Format16::half;
}

// With .ftz, a subnormal number counts as 0.
uint64_t flushed(uint64_t bits, Type type, const Instruction& instruction) {
  const bool is_half = type.bits == 16 && type.kind == Type::Kind::floating;
  if (type.bits == 64 || !instruction.has("ftz") ||
      !(std::fabs(value_of(bits, type)) < (is_half ? 0x1p-14 : 0x1p-126)))
    return bits;
  return bits & uint64_t{1} << (type.bits - 1);
}

// Applies .ftz, .sat and .relu to a result.
uint64_t finished(uint64_t bits, Type type, const Instruction& instruction) {
  const double value = value_of(bits, type);
  if (instruction.has("sat") && !(value > 0 && value <= 1))
    return bits_for(value > 1 ? 1 : 0, type);
  if (instruction.has("relu") && value <= 0) return 0;
  return flushed(bits, type, instruction);
}

struct Reals {
  Type type;
  double a, b, c;
};

template <double (*kResult)(const Reals&)>
void run_on_reals(Machine& machine, const Instruction& instruction) {
  const Type type = instruction.types[0];
  uint64_t results = 0;
  for (unsigned shift = 0; shift < type.count * type.bits; shift += type.bits) {
    std::array<double, 3> in{};
    for (size_t i = 1; i < instruction.operands.size(); ++i)
      in[i - 1] =
          value_of(flushed(machine.get(instruction.operands[i]) >> shift, type, instruction), type);
    results |= finished(bits_for(kResult({type, in[0], in[1], in[2]}), type), type, instruction)
               << shift;
  }
  machine.set(instruction.operands[0], results);
}

double real_sum(const Reals& in) { return in.a + in.b; }
double real_difference(const Reals& in) { return in.a - in.b; }
double real_product(const Reals& in) { return in.a * in.b; }
double real_quotient(const Reals& in) { return in.a / in.b; }
double real_negation(const Reals& in) { return -in.a; }
double real_magnitude(const Reals& in) { return std::fabs(in.a); }
double reciprocal(const Reals& in) { return 1 / in.a; }
double root(const Reals& in) { return std::sqrt(in.a); }
double reciprocal_root(const Reals& in) { return 1 / std::sqrt(in.a); }
double power_of_two(const Reals& in) { return std::exp2(in.a); }
double logarithm(const Reals& in) { return std::log2(in.a); }
double sine(const Reals& in) { return std::sin(in.a); }
double cosine(const Reals& in) { return std::cos(in.a); }
double hyperbolic_tangent(const Reals& in) { return std::tanh(in.a); }

// A NaN loses against any number, and -0 is less than 0.
bool is_first_smaller(const Reals& in) { return in.a == in.b ? std::signbit(in.a) : in.a < in.b; }
double real_minimum(const Reals& in) {
  return std::isnan(in.b) || is_first_smaller(in) ? in.a : in.b;
}
double real_maximum(const Reals& in) {
  return std::isnan(in.a) || is_first_smaller(in) ? in.b : in.a;
}

double fused_sum(const Reals& in) {
  if (in.type.bits == 64) return std::fma(in.a, in.b, in.c);
  if (in.type.bits == 32)
    return std::fma(static_cast<float>(in.a), static_cast<float>(in.b), static_cast<float>(in.c));
  const Format16 format = format_of(in.type);
  const auto bits = [&](double value) { return round16(format, value, Round::rn); };
  return widen16(format, multiply_add16(format, bits(in.a), bits(in.b), bits(in.c)));
}

Round rounding_of(const Instruction& instruction) {
  return instruction.has("rz") || instruction.has("rzi")   ? Round::rz
         : instruction.has("rm") || instruction.has("rmi") ? Round::rd
         : instruction.has("rp") || instruction.has("rpi") ? Round::ru
                                                           : Round::rn;
}

template <class Real>
Real rounded_to(long double exact, Round mode) {
  const auto nearest = static_cast<Real>(exact);
  const bool goes_down = mode == Round::rd || (mode == Round::rz && exact > 0);
  const bool is_wrong = mode != Round::rn && (goes_down ? nearest > exact : nearest < exact);
  const Real infinity = HUGE_VALF;
  return is_wrong ? std::nextafter(nearest, goes_down ? -infinity : infinity) : nearest;
}

// A long double holds each source exactly, even a whole number of 64 bits.
uint64_t converted(long double exact, Type to, const Instruction& instruction) {
  const Round mode = rounding_of(instruction);
  if (instruction.has("rni")) exact = std::rint(exact);
  if (instruction.has("rzi")) exact = std::trunc(exact);
  if (instruction.has("rmi")) exact = std::floor(exact);
  if (instruction.has("rpi")) exact = std::ceil(exact);
  if (!to.is_floating()) {
    const bool is_wide = to.bits == 64 || instruction.types[1].bits == 64;
    if (std::isnan(exact)) return to.extend(is_wide ? uint64_t{1} << (to.bits - 1) : 0);
    const long double highest = low_bits(to.is_signed() ? to.bits - 1 : to.bits);
    exact = std::clamp(exact, to.is_signed() ? -highest - 1 : 0, highest);
    return exact < 0 ? static_cast<uint64_t>(static_cast<int64_t>(exact))
                     : static_cast<uint64_t>(exact);
  }
  uint64_t bits = to.bits == 16   ? round_whole16(format_of(to), exact, mode)
                  : to.bits == 32 ? bits_for(rounded_to<float>(exact, mode), to)
                                  : bits_for(rounded_to<double>(exact, mode), to);
  if (to.kind == Type::Kind::tf32) {
    const uint64_t nudge = instruction.has("rna") ? 0x1000 : 0xFFF + (bits >> 13 & 1);
    bits = (std::isnan(exact) || mode == Round::rz ? bits : bits + nudge) & ~uint64_t{0x1FFF};
  }
  return finished(bits, to, instruction);
}

// With two sources, the first goes to the upper half of a pair.
void convert_real(Machine& machine, const Instruction& instruction) {
  const Type to = instruction.types[0], from = instruction.types[1];
  machine.require(from.count == 1 && instruction.operands.size() == to.count + 1, instruction);
  uint64_t result = 0;
  for (size_t i = 1; i < instruction.operands.size(); ++i) {
    const uint64_t bits = from.extend(machine.get(instruction.operands[i]));
    long double exact = bits;
    if (from.is_signed()) exact = static_cast<int64_t>(bits);
    if (from.is_floating()) exact = value_of(flushed(bits, from, instruction), from);
    result = result << 16 | converted(exact, to, instruction);
  }
  machine.set(instruction.operands[0], result);
}

void compare_reals(Machine& machine, const Instruction& instruction) {
  const Type type = instruction.types[0];
  machine.require(type.count == 1, instruction);
  const double a = value_of(flushed(machine.get(instruction.operands[1]), type, instruction), type);
  const double b = value_of(flushed(machine.get(instruction.operands[2]), type, instruction), type);
  const auto has_any = [&](auto... words) { return (instruction.has(words) || ...); };
  set_predicates(machine, instruction,
                 a == b  ? has_any("num", "eq", "le", "ge", "equ", "leu", "geu")
                 : a < b ? has_any("num", "ne", "lt", "le", "neu", "ltu", "leu")
                 : a > b ? has_any("num", "ne", "gt", "ge", "neu", "gtu", "geu")
                         : has_any("nan", "equ", "neu", "ltu", "leu", "gtu", "geu"));
}

}  // namespace

double value_of(uint64_t bits, Type type) {
  if (type.bits == 16) return widen16(format_of(type), static_cast<uint16_t>(bits));
  return type.bits == 32 ? same_bits<float>(static_cast<uint32_t>(bits)) : same_bits<double>(bits);
}

uint64_t bits_for(double value, Type type) {
  if (type.bits == 16) return round16(format_of(type), value, Round::rn);
  if (type.bits == 64) return same_bits<uint64_t>(value);
  return std::isnan(value) ? 0x7FFFFFFF : same_bits<uint32_t>(static_cast<float>(value));
}

const std::vector<Opcode>& floating_opcodes() {
  constexpr std::string_view kExact = " rn ftz sat relu ", kRough = " rn ftz approx full ";
  static const auto* opcodes = new std::vector<Opcode>{
      {"add", kExact, 3, 3, 1, true, run_on_reals<real_sum>},
      {"sub", kExact, 3, 3, 1, true, run_on_reals<real_difference>},
      {"mul", kExact, 3, 3, 1, true, run_on_reals<real_product>},
      {"fma", kExact, 4, 4, 1, true, run_on_reals<fused_sum>},
      {"mad", kExact, 4, 4, 1, true, run_on_reals<fused_sum>},
      {"div", kRough, 3, 3, 1, true, run_on_reals<real_quotient>},
      {"neg", " ftz ", 2, 2, 1, true, run_on_reals<real_negation>},
      {"abs", " ftz ", 2, 2, 1, true, run_on_reals<real_magnitude>},
      {"min", " ftz ", 3, 3, 1, true, run_on_reals<real_minimum>},
      {"max", " ftz ", 3, 3, 1, true, run_on_reals<real_maximum>},
      {"rcp", kRough, 2, 2, 1, true, run_on_reals<reciprocal>},
      {"sqrt", kRough, 2, 2, 1, true, run_on_reals<root>},
      {"rsqrt", kRough, 2, 2, 1, true, run_on_reals<reciprocal_root>},
      {"ex2", kRough, 2, 2, 1, true, run_on_reals<power_of_two>},
      {"lg2", kRough, 2, 2, 1, true, run_on_reals<logarithm>},
      {"sin", kRough, 2, 2, 1, true, run_on_reals<sine>},
      {"cos", kRough, 2, 2, 1, true, run_on_reals<cosine>},
      {"tanh", kRough, 2, 2, 1, true, run_on_reals<hyperbolic_tangent>},
      {"cvt", " rn rna rz rm rp rni rzi rmi rpi ftz sat relu ", 2, 3, 2, true, convert_real},
      {"setp", " eq ne lt le gt ge equ neu ltu leu gtu geu num nan ftz and or xor ", 3, 4, 1, true,
       compare_reals}};
  return *opcodes;
}

}  // namespace warpup_emu::ptx
