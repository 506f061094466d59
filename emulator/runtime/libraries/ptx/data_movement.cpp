// PTX's instructions that move data: between registers, to and from memory, and asynchronously.

#include <algorithm>
#include <cstring>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/libraries/async_copies.hpp"
#include "emulator/runtime/libraries/ptx/statement.hpp"
#include "warpup_emu/ptx.h"

namespace warpup_emu::ptx {
namespace {

void do_nothing(Machine&, const Instruction&) {}

// `mov.b64 {low, high}, whole` takes a register apart, and the reverse puts one together.
void move_register(Machine& machine, const Instruction& instruction) {
  const Operand &to = instruction.operands[0], &from = instruction.operands[1];
  const auto bits =
      static_cast<unsigned>(instruction.types[0].bytes() * 8 / (to.size() * from.size()));
  if (to.size() == 1 && from.size() == 1) return machine.set(to, machine.get(from));
  uint64_t whole = to.size() > 1 ? machine.get(from) : 0;
  for (size_t i = 0; to.size() == 1 && i < from.size(); ++i)
    whole |= (machine.get(from[i]) & low_bits(bits)) << i * bits;
  for (size_t i = 0; i < to.size(); ++i)
    machine.set(to[i], to.size() == 1 ? whole : whole >> i * bits & low_bits(bits));
}

void select_register(Machine& machine, const Instruction& instruction) {
  const auto& operands = instruction.operands;
  machine.set(operands[0], machine.get(operands[machine.get(operands[3]) != 0 ? 1 : 2]));
}

void convert_address(Machine& machine, const Instruction& instruction) {
  const Operand& from = instruction.operands[1];
  const bool is_to_shared = instruction.has("to") && !instruction.has("global");
  machine.set(instruction.operands[0], is_to_shared ? shared_address_of(bytes_at(machine.get(from)))
                                                    : machine.address(instruction, from));
}

void run_fence(Machine&, const Instruction& instruction) { fence(!instruction.has("cta")); }

void fence_if_releasing(Machine& machine, const Instruction& instruction) {
  if (instruction.has("release") || instruction.has("acq_rel")) run_fence(machine, instruction);
}

// The bytes that a load or a store of these registers moves.
Range range_of_transfer(const Machine& machine, const Instruction& instruction,
                        const Operand& address, const Operand& registers, const char* what) {
  const size_t count = instruction.has("v4") ? 4 : instruction.has("v2") ? 2 : 1;
  const Range range{machine.address(instruction, address), count * instruction.types[0].bytes()};
  machine.require(registers.size() == count && range.size >= 1 && range.size <= 16, instruction);
  require_alignment(range.begin, range.size, what, machine.caller);
  return range;
}

void load_registers(Machine& machine, const Instruction& instruction) {
  const Operand& registers = instruction.operands[0];
  const Type type = instruction.types[0];
  const Range from =
      range_of_transfer(machine, instruction, instruction.operands[1], registers, "loads from");
  const bool may_poll =
      instruction.has("volatile") || instruction.has("relaxed") || instruction.has("acquire");
  on_access(bytes_at(from.begin), from.size, may_poll ? Access::volatile_read : Access::read,
            machine.caller);
  for (size_t i = 0; i < registers.size(); ++i) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes_at(from.begin + i * type.bytes()), type.bytes());
    machine.set(registers[i], type.extend(bits));
  }
}

void store_registers(Machine& machine, const Instruction& instruction) {
  const Operand& registers = instruction.operands[1];
  const size_t size = instruction.types[0].bytes();
  const Range to =
      range_of_transfer(machine, instruction, instruction.operands[0], registers, "stores to");
  std::array<std::byte, 16> data{}, replaced{};
  for (size_t i = 0; i < registers.size(); ++i) {
    const uint64_t bits = machine.get(registers[i]);
    std::memcpy(&data[i * size], &bits, size);
  }
  fence_if_releasing(machine, instruction);
  if (instruction.has("relaxed") || instruction.has("release")) {
    begin_atomic(bytes_at(to.begin), replaced.data(), to.size, AtomicKind::replaces);
    return end_atomic(bytes_at(to.begin), data.data(), to.size);
  }
  on_access(bytes_at(to.begin), to.size,
            instruction.has("volatile") ? Access::volatile_write : Access::write, machine.caller);
  std::memcpy(bytes_at(to.begin), data.data(), to.size);
}

uint64_t updated_value(const Instruction& instruction, uint64_t old, uint64_t value,
                       uint64_t other) {
  const Type type = instruction.types[0];
  if (type.is_floating()) {
    uint64_t sums = 0;
    for (unsigned shift = 0; shift < type.count * type.bits; shift += type.bits)
      sums |= bits_for(value_of(old >> shift, type) + value_of(value >> shift, type), type)
              << shift;
    return sums;
  }
  const bool is_smaller =
      type.is_signed() ? static_cast<int64_t>(value) < static_cast<int64_t>(old) : value < old;
  if (instruction.has("add")) return old + value;
  if (instruction.has("and")) return old & value;
  if (instruction.has("or")) return old | value;
  if (instruction.has("xor")) return old ^ value;
  if (instruction.has("min")) return is_smaller ? value : old;
  if (instruction.has("max")) return is_smaller ? old : value;
  if (instruction.has("inc")) return old >= value ? 0 : old + 1;
  if (instruction.has("dec")) return old == 0 || old > value ? value : old - 1;
  if (instruction.has("cas")) return old == value ? other : old;
  return value;
}

// `red` is `atom` with no result.
void update_atomically(Machine& machine, const Instruction& instruction) {
  const Type type = instruction.types[0];
  const auto& operands = instruction.operands;
  const size_t first = instruction.opcode->has_result ? 1 : 0;
  const auto has_any = [&](auto... words) { return (instruction.has(words) || ...); };
  machine.require(type.bits >= 16 && (!type.is_floating() || has_any("add")), instruction);
  void* address = bytes_at(machine.address(instruction, operands[first]));
  fence_if_releasing(machine, instruction);
  uint64_t old = 0;
  begin_atomic(address, &old, type.bytes(),
               has_any("add", "xor", "inc", "dec") ? AtomicKind::counts
               : has_any("exch")                   ? AtomicKind::replaces
                                                   : AtomicKind::updates);
  const uint64_t next =
      updated_value(instruction, type.extend(old), type.extend(machine.get(operands[first + 1])),
                    machine.get(operands.back()));
  end_atomic(address, &next, type.bytes());
  if (first == 1) machine.set(operands[0], old);
}

// cp.async [to], [from], size {, bytes to read, or a predicate that says to read none} {, policy}
void copy_asynchronously(Machine& machine, const Instruction& instruction) {
  const auto& operands = instruction.operands;
  const uint64_t bytes = machine.get(operands[2]);
  uint64_t bytes_read = bytes;
  if (operands.size() > (instruction.has("L2::cache_hint") ? 4 : 3)) {
    const Term& term = operands[3].front();
    const bool is_predicate =
        term.kind == Term::Kind::in_register && machine.statement.registers[term.value].mask == 1;
    bytes_read = !is_predicate ? machine.get(term) : machine.get(term) != 0 ? 0 : bytes;
  }
  if (instruction.has("cg") && bytes != 16) {
    fail_launch(
        cudaErrorIllegalInstruction,
        {"invalid-cuda", site_at(machine.caller).id,
         cat("this cp.async.cg copies ", counted(bytes, "byte"), ", and it can copy only 16"),
         "use cp.async.ca for 4 or 8 bytes"});
  }
  start_copy(bytes_at(machine.address(instruction, operands[0])),
             bytes_at(machine.get(operands[1])), bytes, bytes_read);
}

void commit_or_wait(Machine& machine, const Instruction& instruction) {
  machine.require(instruction.modifiers.size() == 2, instruction);
  commit_copies();
  if (instruction.has("wait_all")) wait_for_copies(0);
}

void wait_for_groups(Machine& machine, const Instruction& instruction) {
  wait_for_copies(machine.get(instruction.operands[0]));
}

void create_policy(Machine& machine, const Instruction& instruction) {
  machine.set(instruction.operands[0], 0);
}

}  // namespace

// A cache hint changes only speed.
#define WARPUP_HINTS                                                                              \
  " L1::evict_normal L1::evict_unchanged L1::evict_first L1::evict_last L1::no_allocate L2::64B " \
  "L2::128B L2::256B L2::cache_hint L2::evict_normal L2::evict_first L2::evict_last "             \
  "L2::evict_unchanged "
#define WARPUP_PLACES " global shared shared::cta cta gpu sys relaxed" WARPUP_HINTS

const std::vector<Opcode>& memory_opcodes() {
  constexpr std::string_view kAtomic =
      WARPUP_PLACES "acquire release acq_rel noftz add and or xor min max inc dec cas exch ";
  static const auto* opcodes = new std::vector<Opcode>{
      {"mov", "", 2, 2, 1, true, move_register},
      {"selp", "", 4, 4, 1, true, select_register},
      {"cvta", " to global shared shared::cta ", 2, 2, 1, true, convert_address},
      {"ld", WARPUP_PLACES "v2 v4 weak volatile acquire nc ca cg cs lu cv ", 2, 3, 1, true,
       load_registers},
      {"ldu", " global v2 v4 ", 2, 2, 1, true, load_registers},
      {"st", WARPUP_PLACES "v2 v4 weak volatile release wb cg cs wt ", 2, 3, 1, false,
       store_registers},
      {"atom", kAtomic, 3, 4, 1, true, update_atomically},
      {"red", kAtomic, 2, 3, 1, false, update_atomically},
      {"membar", " cta gl sys ", 0, 0, 0, false, run_fence},
      {"fence", " sc acq_rel acquire release cta gpu sys ", 0, 0, 0, false, run_fence},
      {"cp", WARPUP_HINTS "async ca cg shared shared::cta global ", 3, 5, 0, false,
       copy_asynchronously},
      {"cp", " async commit_group wait_all ", 0, 0, 0, false, commit_or_wait},
      {"cp", " async wait_group ", 1, 1, 0, false, wait_for_groups},
      {"prefetch", WARPUP_HINTS "global local L1 L2 ", 1, 1, 0, false, do_nothing},
      {"prefetchu", " L1 ", 1, 1, 0, false, do_nothing},
      {"createpolicy", WARPUP_HINTS "fractional ", 1, 2, 1, true, create_policy},
      {"nanosleep", "", 1, 1, 1, false, do_nothing}};
  return *opcodes;
}

#undef WARPUP_HINTS
#undef WARPUP_PLACES

}  // namespace warpup_emu::ptx
