#include "link_inputs.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <list>
#include <set>

#include "libraries.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

// `file` is a name such as libcudart_static.a or libcublas.so.13.
bool is_nvidias_library(const std::string& file) {
  std::string name = file.substr(0, file.find('.'));
  name = name.substr(0, name.find("_static"));
  return matches_any(name,
                     "libcuda libcudart libcudadevrt libculibos libcublas libcublasLt libcurand "
                     "libcufft libcufftw libcusparse libcusparseLt libcusolver libcusolverMg "
                     "libcudnn libcupti libcutensor libcufile libnccl libnpp[cis]* libnvrtc "
                     "libnvToolsExt libnvtx3interop libnvidia-ml libnvjpeg libnvJitLink libnvblas");
}

// The file in the program's own -L folders that -lNAME stands for, or "".
std::string find_library(const std::string& name, const std::vector<std::string>& words) {
  for (const std::string& word : words) {
    if (!warpup::starts_with(word, "-L")) continue;
    for (const char* ending : {".so", ".a"}) {
      std::string path = warpup::cat(word.substr(2), "/", name, ending);
      if (access(path.c_str(), R_OK) == 0) return path;
    }
  }
  return "";
}

void require_usable(const ObjectFile& object) {
  if (object.made_by == MadeBy::nvcc) {
    throw BadLinkInput(warpup::cat(
        "'", object.name,
        "' was compiled by the real nvcc, so it holds code for a GPU, which the emulator cannot "
        "run. Run `make clean`, and build again."));
  }
  if (object.made_by == MadeBy::link_time_optimizer) {
    throw BadLinkInput(warpup::cat(
        "'", object.name,
        "' was compiled with -flto, which the emulator cannot link. Run `make clean`, and build "
        "again without that flag, or with CXX=\"warpup g++\"."));
  }
}

// Takes the members that define what is still undefined, until no more do.
void take_needed_members(std::vector<ObjectFile>& objects, std::list<ObjectFile>& members) {
  std::set<std::string> defined, wanted = {"main"};
  const auto is_needed = [&](const ObjectFile& member) {
    return std::any_of(member.symbols.begin(), member.symbols.end(), [&](const ObjectSymbol& each) {
      return each.is_defined && wanted.count(each.name) != 0 && defined.count(each.name) == 0;
    });
  };
  for (size_t read = 0;;) {
    for (; read < objects.size(); ++read) {
      for (const ObjectSymbol& symbol : objects[read].symbols) {
        if (symbol.is_defined) defined.insert(symbol.name);
        if (!symbol.is_weak) wanted.insert(symbol.name);
      }
    }
    const auto needed = std::find_if(members.begin(), members.end(), is_needed);
    if (needed == members.end()) return;
    objects.push_back(std::move(*needed));
    members.erase(needed);
  }
}

}  // namespace

LinkInputs gather_link_inputs(const std::vector<std::string>& words) {
  LinkInputs inputs;
  std::list<ObjectFile> members;
  bool takes_whole_archives = false;
  for (const std::string& word : words) {
    if (word == "-Wl,--whole-archive" || word == "-Wl,--no-whole-archive") {
      takes_whole_archives = word == "-Wl,--whole-archive";
      continue;
    }
    const bool is_library = warpup::starts_with(word, "-l");
    const std::string name = is_library ? "lib" + word.substr(2) : word.substr(word.rfind('/') + 1);
    if ((is_library || word[0] != '-') && is_nvidias_library(name)) continue;
    const std::string path = is_library ? find_library(name, words) : word;
    if (path.empty() || path[0] == '-') {
      inputs.for_linker.push_back(word);
      continue;
    }
    const std::optional<std::string> bytes = warpup::read_file(path);
    if (!bytes)
      throw BadLinkInput(warpup::cat("cannot read '", path, "': ", std::strerror(errno), "."));
    if (std::optional<ObjectFile> object = read_object(path, *bytes)) {
      inputs.objects.push_back(std::move(*object));
    } else if (std::optional<std::vector<ObjectFile>> archive = read_archive(path, *bytes)) {
      for (ObjectFile& member : *archive)
        takes_whole_archives ? inputs.objects.push_back(std::move(member))
                             : members.push_back(std::move(member));
    } else if (matches_any(name, "*.o *.obj") && !is_library) {
      throw BadLinkInput(warpup::cat("'", path,
                                     "' is damaged, or is no object file for 64-bit Linux. Run "
                                     "`make clean`, and build again."));
    } else {
      inputs.for_linker.push_back(word);
    }
  }
  take_needed_members(inputs.objects, members);
  for (const ObjectFile& object : inputs.objects) require_usable(object);
  return inputs;
}

}  // namespace warpup_emu
