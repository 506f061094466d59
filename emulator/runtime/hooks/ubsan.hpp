// The layouts that UndefinedBehaviorSanitizer passes to its handlers.
#pragma once

#include <cstdint>

namespace warpup_emu {

struct SourcePosition {
  const char* file;
  uint32_t line, column;
};

struct TypeDescriptor {
  uint16_t kind, info;
  char name[1];

  int bits() const { return 1 << (info >> 1); }
  bool is_signed() const { return (info & 1) != 0; }
  // An unsigned value that wrapped around is shown as the negative number that was meant.
  long long value(uintptr_t handle) const {
    return bits() == 32 ? static_cast<int32_t>(handle) : static_cast<long long>(handle);
  }
};

struct BoundsData {
  SourcePosition position;
  const TypeDescriptor* array;
  const TypeDescriptor* index;
};

struct AlignmentData {
  SourcePosition position;
  const TypeDescriptor* type;
  uint8_t log_alignment, use;
};
constexpr uint8_t kBindsReference = 2;  // a `use`

struct OverflowData {
  SourcePosition position;
  const TypeDescriptor* type;
};

struct ShiftData {
  SourcePosition position;
  const TypeDescriptor *value, *distance;
};

}  // namespace warpup_emu
