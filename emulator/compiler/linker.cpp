#include "linker.hpp"

#include <algorithm>
#include <set>

#include "build_step.hpp"
#include "compiler_flags.hpp"
#include "isolation.hpp"
#include "libraries.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

// A linker keeps one copy of an inline function or a template. Here the copies differ: g++'s has no
// checks, a .cpp file's lacks the branch for __CUDA_ARCH__, and a .cu file's uses that file's own
// __constant__ and __shared__ variables. So every object keeps its own, as nvcc's do without -rdc.
// Static variables are still shared, apart from those in GPU memory.
bool stays_apart(const ObjectSymbol& symbol) {
  if (!symbol.is_weak) return symbol.name.find(kInitialValuePrefix) != std::string::npos;
  return symbol.is_function || warpup::starts_with(symbol.name, "_ZTV") ||
         (symbol.is_thread_local && matches_any(symbol.name, "_ZZ* _ZGVZ*"));
}

// Writes each object to a file, with those symbols local that an earlier object has too.
Arguments keep_copies_apart(const std::vector<ObjectFile>& objects,
                            const warpup::ScratchFolder& scratch) {
  const auto must_succeed = [](const Arguments& command) {
    const warpup::Finished finished = run_build_step(command);
    if (!finished.succeeded()) throw MachineTrouble(command[0] + " failed: " + finished.output);
  };
  std::set<std::string_view> seen;
  Arguments files;
  for (const ObjectFile& object : objects) {
    std::string repeated;
    for (const ObjectSymbol& symbol : object.symbols) {
      if (symbol.is_defined && stays_apart(symbol) && !seen.insert(symbol.name).second)
        repeated += symbol.name + "\n";
    }
    std::string file = scratch.file(warpup::cat(files.size(), ".o"));
    write_build_file(file, object.bytes);
    if (object.made_by == MadeBy::emulator)
      must_succeed({"objcopy", warpup::cat("--remove-section=", kCheckedSection), file});
    files.push_back(file);
    if (repeated.empty()) continue;
    const std::string ungrouped = scratch.file("ungrouped.o"), list = scratch.file("repeated");
    write_build_file(list, repeated);
    must_succeed({"ld", "-r", "--force-group-allocation", file, "-o", ungrouped});
    must_succeed({"objcopy", "--localize-symbols=" + list, ungrouped, file});
  }
  return files;
}

bool is_defined_in(const std::vector<ObjectFile>& objects, const std::string& name) {
  return std::any_of(objects.begin(), objects.end(), [&](const ObjectFile& object) {
    return std::any_of(object.symbols.begin(), object.symbols.end(), [&](const ObjectSymbol& each) {
      return each.is_defined && each.name == name;
    });
  });
}

// Looks among the undefined symbols for one that nvcc's link would have found.
std::string explain_undefined(const std::vector<ObjectFile>& objects, const std::string& messages) {
  for (const ObjectFile& object : objects) {
    for (const ObjectSymbol& symbol : object.symbols) {
      if (symbol.is_defined || messages.find("`" + symbol.name + "'") == std::string::npos)
        continue;
      if (object.made_by != MadeBy::emulator &&
          matches_any(symbol.name, "cuda[A-Z]* cu[A-Z]* cublas* curand* cufft* cusparse*")) {
        return warpup::cat(
            "'", object.name, "' calls ", symbol.name,
            ", and was compiled with NVIDIA's headers, which do not fit the emulator. "
            "Run `make clean`, and build again with CXX=\"warpup g++\" and "
            "CC=\"warpup gcc\" as well.");
      }
      if (is_defined_in(objects, warpup::cat(kInitialValuePrefix, symbol.name))) {
        return warpup::cat("'", object.name, "' uses `", symbol.name,
                           "`, a variable in GPU memory, and the emulator has those only in .cu "
                           "files. Compile that file with -x cu.");
      }
    }
  }
  return "";
}

}  // namespace

Linked link_program(const Toolchain& toolchain, const LinkInputs& inputs,
                    const std::vector<std::string>& runtime, const std::string& program) {
  const std::vector<ObjectFile>& objects = inputs.objects;
  if (objects.empty()) return {false, true, "", ""};
  const warpup::ScratchFolder scratch;
  const Arguments files = keep_copies_apart(objects, scratch);
  const std::string whole = scratch.file("program.o");
  const Isolated isolated = isolate(toolchain, files, "main", whole);
  Linked linked{false, false, isolated.messages, ""};
  if (!isolated.unsupported.empty())
    linked.unsupported = "the emulator does not have " + isolated.unsupported + ".";
  if (isolated.succeeded) {
    Arguments command = Arguments{toolchain.compiler, whole} + runtime + inputs.for_linker +
                        Arguments{"-pthread", "-o", program};
    const auto is_unchecked = [](const ObjectFile& each) {
      return each.made_by != MadeBy::emulator;
    };
    // runtime/api/memory_calls.cpp asks only whether this symbol exists.
    if (std::any_of(objects.begin(), objects.end(), is_unchecked))
      command.emplace_back("-Wl,--defsym=warpup_emu_has_unchecked_code=_start");
    const warpup::Finished finished = run_build_step(command);
    linked.succeeded = finished.succeeded();
    linked.lacks_main = finished.output.find("undefined reference to `main'") != std::string::npos;
    linked.messages += finished.output;
    if (!linked.succeeded) linked.unsupported = explain_undefined(objects, finished.output);
  }
  for (size_t i = 0; i < files.size(); ++i)
    warpup::replace_all(linked.messages, files[i], objects[i].name);
  warpup::replace_all(linked.messages, whole + ": ", "");
  warpup::replace_all(linked.messages, std::string(kInitialValuePrefix), "");
  return linked;
}

}  // namespace warpup_emu
