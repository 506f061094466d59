// Runs an `asm` statement for one thread: reads its operands, runs its instructions in turn, and
// stores its outputs.

#include <cstdarg>
#include <cstring>
#include <unordered_map>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/libraries/ptx/statement.hpp"
#include "emulator/runtime/libraries/shared_addresses.hpp"
#include "warpup_emu/inspect.hpp"
#include "warpup_emu/ptx.h"

namespace warpup_emu::ptx {
namespace {

// A statement depends on nothing but its text, so it can outlive its launch.
const Statement& statement_for(const char* text) {
  static thread_local auto* known = new std::unordered_map<const char*, Statement>;
  const auto found = known->find(text);
  if (found != known->end()) return found->second;
  return known->emplace(text, parse_statement(text)).first->second;
}

// Reads the variable behind an output into `value`, or writes it. `T` has the variable's size.
template <Access kAccess, class T>
void move_output_as(uintptr_t variable, uint64_t& value, uintptr_t caller) {
  on_access(bytes_at(variable), sizeof(T), kAccess, caller);
  auto bits = static_cast<T>(value);
  if (kAccess == Access::write) {
    std::memcpy(bytes_at(variable), &bits, sizeof bits);
  } else {
    std::memcpy(&bits, bytes_at(variable), sizeof bits);
    value = bits;
  }
}

template <Access kAccess>
void move_output(const Register& output, uintptr_t variable, uint64_t& value, uintptr_t caller) {
  if (output.mask == UINT32_MAX) return move_output_as<kAccess, uint32_t>(variable, value, caller);
  if (output.mask == UINT16_MAX) return move_output_as<kAccess, uint16_t>(variable, value, caller);
  move_output_as<kAccess, uint64_t>(variable, value, caller);
}

}  // namespace

uint64_t Machine::special_register(size_t number) const {
  const Operation& launch = running->operation;
  const uint64_t block = running->block.serial - launch.first_serial;
  const uint64_t own_bit = uint64_t{1} << thread.lane();
  const auto multiprocessors = static_cast<uint64_t>(the<Card>().multiprocessors);
  const uint64_t known[] = {
      thread.position.x,
      thread.position.y,
      thread.position.z,
      launch.block.x,
      launch.block.y,
      launch.block.z,
      block % launch.grid.x,
      block / launch.grid.x % launch.grid.y,
      block / launch.grid.x / launch.grid.y,
      launch.grid.x,
      launch.grid.y,
      launch.grid.z,
      thread.lane(),
      thread.warp(),
      static_cast<uint64_t>(the<Card>().threads_per_multiprocessor) / kWarpSize,
      block % multiprocessors,
      multiprocessors,
      own_bit,
      own_bit - 1,
      2 * own_bit - 1,
      ~(2 * own_bit - 1),
      ~(own_bit - 1)};
  // The clocks come last.
  return number < std::size(known) ? known[number] : static_cast<uint64_t>(read_clock());
}

uintptr_t Machine::address(const Instruction& instruction, const Operand& operand) const {
  const bool is_shared = instruction.has("shared") || instruction.has("shared::cta");
  return is_shared ? generic_address_of(get(operand), caller) : get(operand);
}

void Machine::refuse(const Instruction& instruction) const {
  report_and_exit(unsupported_fault(site_at(caller).id,
                                    instruction.problem.empty()
                                        ? cat("the PTX instruction `", instruction.name, "`")
                                        : instruction.problem));
}

}  // namespace warpup_emu::ptx

void warpup_emu::interpret_ptx(const char* statement, ...) {
  const uintptr_t caller = WARPUP_CALLER;
  ptx::Machine machine(ptx::statement_for(statement), caller);
  const ptx::Statement& code = machine.statement;
  std::array<uint64_t, ptx::kMostRegisters> given;
  va_list operands;
  va_start(operands, statement);
  for (size_t i = 0; i < code.operand_count; ++i) given[i] = va_arg(operands, uint64_t);
  va_end(operands);

  for (size_t i = 0; i < code.registers.size(); ++i) {
    const ptx::Register& operand = code.registers[i];
    machine.is_set[i] = false;
    machine.values[i] = i < code.operand_count && !operand.is_output ? given[i] & operand.mask : 0;
    if (operand.is_output && operand.is_read_first)
      ptx::move_output<Access::read>(operand, given[i], machine.values[i], caller);
  }
  for (const ptx::Instruction& instruction : code.instructions) {
    if (!instruction.guard.empty() && machine.get(instruction.guard) == 0) continue;
    if (instruction.opcode == nullptr) machine.refuse(instruction);
    instruction.opcode->run(machine, instruction);
  }
  for (size_t i = 0; i < code.operand_count && code.registers[i].is_output; ++i) {
    if (machine.is_set[i])
      ptx::move_output<Access::write>(code.registers[i], given[i], machine.values[i], caller);
  }
}
