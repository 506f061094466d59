// PTX's instructions that several threads run together: barriers, shuffles, votes, and those for
// tensor cores.

#include <algorithm>
#include <cstring>

#include "emulator/runtime/libraries/async_copies.hpp"
#include "emulator/runtime/libraries/matrix_tiles.hpp"
#include "emulator/runtime/libraries/ptx/statement.hpp"

namespace warpup_emu::ptx {
namespace {

unsigned mask_in(const Machine& machine, const Instruction& instruction) {
  return static_cast<unsigned>(machine.get(instruction.operands.back()));
}

void run_barrier(Machine& machine, const Instruction& instruction) {
  if (instruction.has("warp")) return sync_warp(mask_in(machine, instruction));
  if (instruction.operands.size() == 2) {
    return use_named_barrier(static_cast<unsigned>(machine.get(instruction.operands[0])),
                             mask_in(machine, instruction), instruction.has("sync"));
  }
  machine.require(instruction.has("sync"), instruction);
  barrier(false);
}

// The third source has the last lane that may be read, and above that the bits that are the same in
// all lanes of a group.
void run_shuffle(Machine& machine, const Instruction& instruction) {
  const auto& operands = instruction.operands;
  const auto lane = static_cast<int>(machine.thread.lane());
  const auto step = static_cast<int>(machine.get(operands[2]) % kWarpSize);
  const auto last = static_cast<int>(machine.get(operands[3]) % kWarpSize);
  const auto group = static_cast<int>((machine.get(operands[3]) >> 8) % kWarpSize);
  const int limit = (lane & group) | (last & ~group);
  const int source = instruction.has("up")     ? lane - step
                     : instruction.has("down") ? lane + step
                     : instruction.has("bfly") ? lane ^ step
                                               : (lane & group) | (step & ~group);
  const bool is_inside = instruction.has("up") ? source >= limit : source <= limit;
  machine.set(operands[0], shuffle(mask_in(machine, instruction), machine.get(operands[1]),
                                   static_cast<unsigned>(is_inside ? source : lane), kWarpSize,
                                   sizeof(float), NumberKind::floating));
  if (operands[0].size() > 1) machine.set(operands[0][1], is_inside ? 1 : 0);
}

void run_vote(Machine& machine, const Instruction& instruction) {
  const unsigned mask = mask_in(machine, instruction);
  const bool vote = machine.get(instruction.operands[1]) != 0;
  const unsigned yes = ballot(mask, vote);
  if (instruction.has("ballot")) return machine.set(instruction.operands[0], yes);
  const bool holds = instruction.has("any")
                         ? yes != 0
                         : ballot(mask, !vote) == 0 || (instruction.has("uni") && yes == 0);
  machine.set(instruction.operands[0], holds ? 1 : 0);
}

void run_active_mask(Machine& machine, const Instruction& instruction) {
  machine.set(instruction.operands[0], active_mask());
}

void run_trap(Machine&, const Instruction&) { trap(); }

// One lane's part in ldmatrix or stmatrix, which move up to four matrices of 8 x 8 numbers. Each of
// the first lanes has the address of one row, and every lane holds two numbers of each matrix.
struct MatrixRows {
  uintptr_t row;
  size_t matrices;
  bool is_transposed;
  std::array<std::array<uint16_t, 2>, 4> numbers;
};

using RowsOfMatrices = std::array<std::array<uint16_t, 8>, kWarpSize>;

template <class Visit>
void for_each_number(const WholeWarp& warp, RowsOfMatrices& rows, Visit visit) {
  for (uint32_t lane = 0; lane < kWarpSize; ++lane) {
    auto& part = warp.part<MatrixRows>(lane);
    for (size_t matrix = 0; matrix < part.matrices; ++matrix) {
      for (size_t i = 0; i < 2; ++i) {
        const size_t down = lane / 4, across = lane % 4 * 2 + i;
        visit(part.numbers[matrix][i], part.is_transposed ? rows[8 * matrix + across][down]
                                                          : rows[8 * matrix + down][across]);
      }
    }
  }
}

// The lanes run in step here, so their other accesses before and after are ordered with these.
template <Access kAccess>
void move_matrices(const WholeWarp& warp) {
  RowsOfMatrices rows;
  if (kAccess == Access::write)
    for_each_number(warp, rows, [](uint16_t own, uint16_t& in_row) { in_row = own; });
  warp.synchronize();
  for (uint32_t lane = 0; lane < 8 * warp.part<MatrixRows>(0).matrices; ++lane) {
    void *in_memory = bytes_at(warp.part<MatrixRows>(lane).row), *row = rows[lane].data();
    warp.announce(lane, address_of(in_memory), sizeof rows[lane], kAccess);
    std::memcpy(kAccess == Access::write ? in_memory : row,
                kAccess == Access::write ? row : in_memory, sizeof rows[lane]);
  }
  warp.synchronize();
  if (kAccess == Access::read)
    for_each_number(warp, rows, [](uint16_t& own, uint16_t in_row) { own = in_row; });
}

template <Access kAccess>
void run_matrix_move(Machine& machine, const Instruction& instruction) {
  constexpr bool kStores = kAccess == Access::write;
  const Operand& registers = instruction.operands[kStores ? 1 : 0];
  const size_t matrices = instruction.has("x4") ? 4 : instruction.has("x2") ? 2 : 1;
  machine.require(registers.size() == matrices && instruction.types[0].bits == 16, instruction);
  MatrixRows part{0, matrices, instruction.has("trans"), {}};
  if (machine.thread.lane() < 8 * matrices) {
    part.row = machine.address(instruction, instruction.operands[kStores ? 0 : 1]);
    require_alignment(part.row, 16, "names a matrix's row at", machine.caller);
  }
  for (size_t i = 0; kStores && i < matrices; ++i) {
    const uint64_t both = machine.get(registers[i]);
    part.numbers[i] = {static_cast<uint16_t>(both), static_cast<uint16_t>(both >> 16)};
  }
  run_with_whole_warp(kStores ? "stmatrix" : "ldmatrix", &part, move_matrices<kAccess>,
                      machine.caller);
  for (size_t i = 0; !kStores && i < matrices; ++i)
    machine.set(registers[i], uint32_t{part.numbers[i][1]} << 16 | part.numbers[i][0]);
}

MatrixElement element_for(Type type) {
  if (type.kind == Type::Kind::tf32) return MatrixElement::tf32;
  if (type.kind == Type::Kind::bfloat) return MatrixElement::bf16;
  if (type.bits == 8) return type.is_signed() ? MatrixElement::s8 : MatrixElement::u8;
  if (type.bits == 32) return type.is_floating() ? MatrixElement::f32 : MatrixElement::s32;
  return type.bits == 16 ? MatrixElement::f16 : MatrixElement::f64;
}

// mma.sync.aligned.SHAPE.row.col.D.A.B.C {d...}, {a...}, {b...}, {c...}
void run_matrix_product(Machine& machine, const Instruction& instruction) {
  const auto& modifiers = instruction.modifiers;
  const auto shape = std::find_if(modifiers.begin(), modifiers.end(),
                                  [](std::string_view word) { return word[0] == 'm'; });
  const auto row = std::find(modifiers.begin(), modifiers.end(), "row");
  machine.require(shape != modifiers.end() && modifiers.end() - row >= 2 && row[1] == "col",
                  instruction);
  const int m = (*shape)[1] == '8' ? 8 : 16, n = 8;
  const int k = shape->back() == '6' ? 16 : shape->back() == '2' ? 32 : shape->back() - '0';

  // These are in the order of the operands. A register holds a double, or 32 bits of anything else.
  constexpr std::array<MatrixRole, 4> kRoles = {MatrixRole::accumulator, MatrixRole::a,
                                                MatrixRole::b, MatrixRole::accumulator};
  const bool has_doubles = instruction.types[0].bits == 64;
  std::array<FragmentKind, 4> kinds;
  std::array<std::array<uint32_t, 16>, 4> fragments;
  for (size_t i = 0; i < kinds.size(); ++i) {
    const Type type = instruction.types[i];
    const Operand& registers = instruction.operands[i];
    kinds[i] = {kRoles[i], m, n, k, element_for(type), 0};
    const size_t length = rows_of(kinds[i]) * columns_of(kinds[i]) / kWarpSize;
    const size_t bytes = registers.size() * (has_doubles ? 8 : 4);
    machine.require(length * type.bytes() == bytes && bytes <= sizeof fragments[i] &&
                        type.is_floating() == instruction.types[0].is_floating(),
                    instruction);
    for (size_t j = 0; i > 0 && j < registers.size(); ++j) {
      const uint64_t bits = machine.get(registers[j]);
      if (has_doubles) fragments[i][2 * j + 1] = static_cast<uint32_t>(bits >> 32);
      fragments[i][has_doubles ? 2 * j : j] = static_cast<uint32_t>(bits);
    }
  }
  const ProductKind kind{kinds[0], kinds[1], kinds[2], kinds[3]};
  const auto& d = fragments[0];
  ProductPart part{&kind,
                   fragments[0].data(),
                   fragments[1].data(),
                   fragments[2].data(),
                   fragments[3].data(),
                   instruction.has("satfinite")};
  run_with_whole_warp("mma.sync", &part, multiply_tiles, machine.caller);
  for (size_t j = 0; j < instruction.operands[0].size(); ++j)
    machine.set(instruction.operands[0][j],
                has_doubles ? uint64_t{d[2 * j + 1]} << 32 | d[2 * j] : d[j]);
}

}  // namespace

const std::vector<Opcode>& warp_opcodes() {
  constexpr std::string_view kMatrixMove = " sync aligned m8n8 x1 x2 x4 trans shared shared::cta ";
  static const auto* opcodes = new std::vector<Opcode>{
      {"bar", " cta warp sync arrive ", 1, 2, 0, false, run_barrier},
      {"barrier", " cta sync arrive aligned ", 1, 2, 0, false, run_barrier},
      {"shfl", " sync up down bfly idx ", 5, 5, 1, true, run_shuffle},
      {"vote", " sync all any uni ballot ", 3, 3, 1, true, run_vote},
      {"activemask", "", 1, 1, 1, true, run_active_mask},
      {"trap", "", 0, 0, 0, false, run_trap},
      {"ldmatrix", kMatrixMove, 2, 2, 1, true, run_matrix_move<Access::read>},
      {"stmatrix", kMatrixMove, 2, 2, 1, false, run_matrix_move<Access::write>},
      {"mma", " sync aligned row col satfinite m8n8k4 m8n8k16 m16n8k4 m16n8k8 m16n8k16 m16n8k32 ",
       4, 4, 4, true, run_matrix_product}};
  return *opcodes;
}

}  // namespace warpup_emu::ptx
