#include "object_file.hpp"

#include <ar.h>
#include <elf.h>

#include <cstdlib>
#include <cstring>
#include <stdexcept>

#include "isolation.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

// These throw std::out_of_range for a place that is not in the file.
template <class Record>
Record record_at(const std::string& bytes, size_t offset) {
  Record record{};
  if (bytes.copy(reinterpret_cast<char*>(&record), sizeof record, offset) != sizeof record)
    throw std::out_of_range("cut short");
  return record;
}

std::string text_at(const std::string& bytes, size_t offset) { return &bytes.at(offset); }

void read_symbols(ObjectFile& object, const Elf64_Shdr& table, const Elf64_Shdr& names) {
  for (size_t i = table.sh_info; i < table.sh_size / sizeof(Elf64_Sym); ++i) {
    const auto symbol = record_at<Elf64_Sym>(object.bytes, table.sh_offset + i * sizeof(Elf64_Sym));
    const int type = ELF64_ST_TYPE(symbol.st_info);
    object.symbols.push_back(
        {text_at(object.bytes, names.sh_offset + symbol.st_name), symbol.st_shndx != SHN_UNDEF,
         ELF64_ST_BIND(symbol.st_info) != STB_GLOBAL, type == STT_FUNC, type == STT_TLS});
    if (object.symbols.back().name == "__gnu_lto_slim")
      object.made_by = MadeBy::link_time_optimizer;
  }
}

}  // namespace

std::optional<ObjectFile> read_object(const std::string& name, std::string bytes) try {
  ObjectFile object{name, std::move(bytes), MadeBy::host_compiler, {}};
  if (warpup::starts_with(object.bytes, "BC\xC0\xDE")) {  // clang's -flto
    object.made_by = MadeBy::link_time_optimizer;
    return object;
  }
  const auto header = record_at<Elf64_Ehdr>(object.bytes, 0);
  if (std::memcmp(header.e_ident, ELFMAG, SELFMAG) != 0 || header.e_ident[EI_CLASS] != ELFCLASS64 ||
      header.e_type != ET_REL)
    return std::nullopt;
  const auto section = [&](size_t i) {
    return record_at<Elf64_Shdr>(object.bytes, header.e_shoff + i * sizeof(Elf64_Shdr));
  };
  // Numbers that are too large for the header are kept in the first section's.
  const size_t count = header.e_shnum != 0 ? header.e_shnum : section(0).sh_size;
  const Elf64_Shdr names =
      section(header.e_shstrndx != SHN_XINDEX ? header.e_shstrndx : section(0).sh_link);
  for (size_t i = 0; i < count; ++i) {
    const Elf64_Shdr each = section(i);
    const std::string title = text_at(object.bytes, names.sh_offset + each.sh_name);
    if (title == kCheckedSection &&
        object.bytes.compare(each.sh_offset, each.sh_size, kCheckedText) == 0)
      object.made_by = MadeBy::emulator;
    if (title == ".nv_fatbin" || title == "__nv_relfatbin") object.made_by = MadeBy::nvcc;
    if (each.sh_type == SHT_SYMTAB) read_symbols(object, each, section(each.sh_link));
  }
  return object;
} catch (const std::out_of_range&) {
  return std::nullopt;
}

std::optional<std::vector<ObjectFile>> read_archive(const std::string& name,
                                                    const std::string& bytes) try {
  if (!warpup::starts_with(bytes, ARMAG)) return std::nullopt;
  std::vector<ObjectFile> members;
  std::string long_names;
  for (size_t at = SARMAG; at < bytes.size();) {
    const auto header = record_at<ar_hdr>(bytes, at);
    const size_t size =
        std::strtoul(std::string(header.ar_size, sizeof header.ar_size).c_str(), nullptr, 10);
    std::string content = bytes.substr(at + sizeof header, size);
    if (content.size() != size) return std::nullopt;
    at += sizeof header + size + size % 2;
    // A member that is called // holds the long names, and /12 is the one at its offset 12.
    std::string title(header.ar_name, sizeof header.ar_name);
    if (warpup::starts_with(title, "//")) long_names = content;
    if (title[0] == '/') title = long_names.substr(std::strtoul(&title[1], nullptr, 10));
    title = warpup::cat(name, "(", title.substr(0, title.find('/')), ")");
    if (auto member = read_object(title, std::move(content))) members.push_back(std::move(*member));
  }
  return members;
} catch (const std::out_of_range&) {
  return std::nullopt;
}

}  // namespace warpup_emu
