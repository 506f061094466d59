// Reads what the link needs to know about an object file, or about each one in an archive.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace warpup_emu {

struct ObjectSymbol {
  std::string name;
  bool is_defined = false;
  bool is_weak = false;  // as inline functions and templates are
  bool is_function = false;
  bool is_thread_local = false;
};

enum class MadeBy { emulator, host_compiler, nvcc, link_time_optimizer };

struct ObjectFile {
  std::string name;  // for messages, such as `libmath.a(sum.o)`
  std::string bytes;
  MadeBy made_by = MadeBy::host_compiler;
  std::vector<ObjectSymbol> symbols;  // all but the local ones
};

// Each returns nothing if the bytes are not of its kind, or are cut short.
std::optional<ObjectFile> read_object(const std::string& name, std::string bytes);
std::optional<std::vector<ObjectFile>> read_archive(const std::string& name,
                                                    const std::string& bytes);

}  // namespace warpup_emu
