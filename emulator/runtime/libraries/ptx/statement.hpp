// One `asm` statement of PTX: what the parser makes of it, and the registers that it runs on.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

#include "emulator/runtime/launch/launch.hpp"

namespace warpup_emu::ptx {

constexpr size_t kMostRegisters = 256;

inline uint64_t low_bits(unsigned count) { return count >= 64 ? ~0ULL : (1ULL << count) - 1; }

// A type such as .s32 or .f16x2.
struct Type {
  enum class Kind { untyped, whole, signed_whole, predicate, floating, bfloat, tf32 };

  Kind kind;
  unsigned bits;       // of one number
  unsigned count = 1;  // 2 for a pair

  bool is_signed() const { return kind == Kind::signed_whole; }
  bool is_floating() const { return kind >= Kind::floating; }
  size_t bytes() const { return bits * count / 8; }
  // Drops the bits of a register that are beyond this type, or fills them with its sign.
  uint64_t extend(uint64_t value) const {
    const uint64_t mask = low_bits(bits * count);
    return is_signed() && (value >> (bits - 1) & 1) != 0 ? value | ~mask : value & mask;
  }
};

struct Term {
  enum class Kind { in_register, constant, special, sink };

  Kind kind;
  uint64_t value;           // the register's number, the constant, or a place in kSpecialRegisters
  bool is_negated = false;  // `!p`
};

// One term, or those of `{a, b}`, `[a + b]` or `a|b`.
using Operand = std::vector<Term>;

class Machine;
struct Instruction;

struct Opcode {
  std::string_view name;
  std::string_view modifiers;  // those that it accepts, apart from types, with spaces around each
  size_t fewest_operands, most_operands;
  size_t types;
  bool has_result;  // in its first operand
  void (*run)(Machine&, const Instruction&);
};

struct Instruction {
  std::string_view name;           // in full, such as `mul.lo.s32`
  const Opcode* opcode = nullptr;  // null if the emulator cannot run it
  std::string problem;             // why not, unless it is the name
  std::vector<std::string_view> modifiers;
  std::vector<Type> types;
  std::vector<Operand> operands;
  Operand guard;  // the `@p` before it, if it has one

  bool has(std::string_view modifier) const {
    for (const std::string_view own : modifiers) {
      if (own == modifier) return true;
    }
    return false;
  }
};

// The statement's operands are its first registers.
struct Register {
  uint64_t mask;
  bool is_output = false;
  bool is_read_first = false;  // an output whose old value is used
};

struct Statement {
  size_t operand_count = 0;
  std::vector<Register> registers;
  std::vector<Instruction> instructions;
};

// The result refers to `text`, which is a string literal as interpret_ptx() describes it.
Statement parse_statement(std::string_view text);

constexpr std::array<std::string_view, 26> kSpecialRegisters = {
    "%tid.x",       "%tid.y",         "%tid.z",       "%ntid.x",      "%ntid.y",   "%ntid.z",
    "%ctaid.x",     "%ctaid.y",       "%ctaid.z",     "%nctaid.x",    "%nctaid.y", "%nctaid.z",
    "%laneid",      "%warpid",        "%nwarpid",     "%smid",        "%nsmid",    "%lanemask_eq",
    "%lanemask_lt", "%lanemask_le",   "%lanemask_gt", "%lanemask_ge", "%clock",    "%clock64",
    "%globaltimer", "%globaltimer_lo"};

// One thread, while it runs one statement.
class Machine {
 public:
  Machine(const Statement& code, uintptr_t called_from)
      : statement(code), caller(called_from), thread(current_thread(called_from)) {}

  uint64_t get(const Term& term) const {
    if (term.kind != Term::Kind::in_register)
      return term.kind == Term::Kind::special ? special_register(term.value) : term.value;
    return values[term.value] ^ (term.is_negated ? 1 : 0);
  }
  // The terms of an address are added up.
  uint64_t get(const Operand& operand) const {
    uint64_t sum = 0;
    for (const Term& term : operand) sum += get(term);
    return sum;
  }
  void set(const Term& term, uint64_t value) {
    if (term.kind != Term::Kind::in_register) return;
    values[term.value] = value & statement.registers[term.value].mask;
    is_set[term.value] = true;
  }
  void set(const Operand& operand, uint64_t value) { set(operand.front(), value); }

  // The generic address that an operand stands for, in the instruction's space.
  uintptr_t address(const Instruction& instruction, const Operand& operand) const;

  // Ends the program, because the emulator does not have this form of the instruction.
  [[noreturn]] void refuse(const Instruction& instruction) const;
  void require(bool is_supported, const Instruction& instruction) const {
    if (!is_supported) refuse(instruction);
  }

  const Statement& statement;
  const uintptr_t caller;
  GpuThread& thread;
  std::array<uint64_t, kMostRegisters> values;
  std::array<bool, kMostRegisters> is_set;

 private:
  uint64_t special_register(size_t number) const;
};

// Each family of instructions has a file, and a list of its opcodes. A name may be in two lists,
// for whole numbers and for floating-point ones.
const std::vector<Opcode>& integer_opcodes();
const std::vector<Opcode>& floating_opcodes();
const std::vector<Opcode>& memory_opcodes();
const std::vector<Opcode>& warp_opcodes();

// integers.cpp. Gives `setp` its one or two results, once its comparison is made.
void set_predicates(Machine& machine, const Instruction& instruction, bool holds);

// floating_point.cpp. These are for one number, and not for a pair.
double value_of(uint64_t bits, Type type);
uint64_t bits_for(double value, Type type);

}  // namespace warpup_emu::ptx
