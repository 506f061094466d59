// In case of doubt a function is `inferred` or `trusted`, because neither is ever blamed.

#include "program_map.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace warpup_emu {
namespace {

// What device code may call of the C and C++ libraries, apart from the math.
constexpr std::string_view kLibraryOnDevice =
    " printf vprintf malloc free memcpy memset alloca clock abs labs llabs"
    " std::move std::forward std::begin std::end std::terminate ";

// For whole numbers, and for a mix of types, <cmath> has these as templates, which CUDA lacks.
constexpr std::string_view kMathTemplates =
    " sqrt cbrt exp exp2 log log2 log10 sin cos tan tanh floor ceil round trunc fabs fmax fmin fmod"
    " atan2 hypot ";

// With nvcc's -rdc=true, device code can call much of the runtime API, but none of these.
constexpr std::string_view kHostOnlyApi =
    " cudaMemcpy cudaMemset cudaMemcpyToSymbol cudaMemcpyFromSymbol cudaMallocManaged"
    " cudaMallocHost cudaDeviceSynchronize cudaStreamSynchronize cudaEventSynchronize ";

std::string_view base_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

bool is_math_header(std::string_view file) {
  return base_name(file).find("math") != std::string_view::npos || base_name(file) == "std_abs.h";
}

bool is_emulator_header(std::string_view file) {
  return file.find("/include/warpup_emu/") != std::string_view::npos ||
         file.find("emulator/include/") != std::string_view::npos;
}

// Thrust lets device code look into a vector, but not change its size.
bool is_vector_access(const SymbolName& name) {
  return name.qualified.find("operator[]") != std::string::npos ||
         is_listed(name.last, " size capacity empty data front back begin end cbegin cend ");
}

ExecutionSpace space_in_emulator(const SymbolName& name, std::string_view file) {
  // Most intrinsics of half and bfloat16 are for both sides.
  if (file.find("/warpup_emu/half/") != std::string_view::npos)
    return base_name(file) == "on_device.inc" ? ExecutionSpace::device : ExecutionSpace::trusted;
  if (is_listed(name.qualified, kHostOnlyApi) ||
      (name.owner == "vector_base" && !is_vector_access(name)))
    return ExecutionSpace::host;
  const bool is_intrinsic = name.owner.empty() && (warpup::starts_with(name.last, "__") ||
                                                   warpup::starts_with(name.last, "atomic"));
  return is_intrinsic ? ExecutionSpace::device : ExecutionSpace::trusted;
}

bool is_library_for_device(const SymbolName& name, std::string_view file) {
  if (is_math_header(file)) return !name.is_template || !is_listed(name.last, kMathTemplates);
  if (base_name(file) == "initializer_list" || base_name(file) == "new") return true;
  return base_name(file) == "move.h" && is_listed(name.qualified, kLibraryOnDevice);
}

}  // namespace

bool is_listed(std::string_view word, std::string_view list) {
  return list.find(warpup::cat(" ", word, " ")) != std::string_view::npos;
}

ProgramMap::ProgramMap(std::string_view source, std::string_view assembly)
    : tokens_(tokenize(source)),
      editor_(tokens_),
      assembly_(read_assembly(assembly)),
      declarations_(find_functions(editor_)) {
  for (const FunctionDeclaration& declaration : declarations_)
    by_name_.emplace(editor_.text(declaration.name), &declaration);
  // What a system header's macro expands to counts as a system header, even in the program's file.
  for (size_t i = 0; i < editor_.size(); ++i) {
    const Token& token = editor_.token(i);
    if (!token.in_system_header) {
      origins_[token.file] = Origin::program;
    } else if (i == 0 || token.file.data() != editor_.token(i - 1).file.data()) {
      origins_.emplace(token.file,
                       is_emulator_header(token.file) ? Origin::emulator : Origin::library);
    }
  }
  bool is_own = false;
  for (size_t i = 0; i < editor_.size(); ++i) {
    const Token& token = editor_.token(i);
    if (i == 0 || token.file.data() != editor_.token(i - 1).file.data())
      is_own = origin_of(token.file) == Origin::program;
    if (is_own) tokens_by_line_.emplace(std::pair(token.file, token.line), i);
  }
}

std::vector<const FunctionDeclaration*> ProgramMap::declarations_of(std::string_view name) const {
  std::vector<const FunctionDeclaration*> found;
  for (auto [entry, end] = by_name_.equal_range(name); entry != end; ++entry)
    found.push_back(entry->second);
  return found;
}

std::string_view ProgramMap::file_of(const SourceLine& line) {
  const auto [entry, is_new] = files_.try_emplace(line.file);
  if (!is_new) return entry->second;
  std::string wanted = "/" + unescape_file_name(line.file);
  warpup::replace_all(wanted, "/./", "/");
  size_t shortest = std::string::npos;
  for (const auto& [file, origin] : origins_) {
    std::string path = "/" + unescape_file_name(file);
    warpup::replace_all(path, "/./", "/");
    if (path.size() < wanted.size() || path.size() >= shortest ||
        path.compare(path.size() - wanted.size(), wanted.size(), wanted) != 0)
      continue;
    shortest = path.size();
    entry->second = file;
  }
  return entry->second;
}

Origin ProgramMap::origin_of(std::string_view file) const {
  const auto found = origins_.find(file);
  return found == origins_.end() ? Origin::library : found->second;
}

bool ProgramMap::line_has(const SourceLine& line, std::initializer_list<std::string_view> texts) {
  const auto [first, end] = tokens_by_line_.equal_range({file_of(line), line.line});
  return std::any_of(first, end, [&](const auto& entry) {
    size_t i = entry.second;
    return std::all_of(texts.begin(), texts.end(),
                       [&](std::string_view text) { return editor_.text(i++) == text; });
  });
}

const MappedFunction& ProgramMap::function(std::string_view symbol) {
  if (const auto known = functions_.find(symbol); known != functions_.end()) return known->second;
  MappedFunction& mapped =
      functions_.emplace(symbol, MappedFunction{SymbolName(symbol)}).first->second;
  if (const auto code = assembly_.functions.find(symbol); code != assembly_.functions.end()) {
    mapped.code = &code->second;
    mapped.origin = origin_of(file_of(code->second.start));
    mapped.space = space_of_defined(symbol, mapped);
  } else {
    mapped.space = space_of_undefined(symbol, mapped.name);
  }
  return mapped;
}

ExecutionSpace ProgramMap::space_of_defined(std::string_view symbol, MappedFunction& function) {
  if (function.origin == Origin::emulator)
    return space_in_emulator(function.name, file_of(function.code->start));
  // A kernel's own function only hands its body to the emulator.
  function.is_kernel = function.code->alignment == kKernelAlignment;
  if (function.is_kernel) return ExecutionSpace::trusted;
  if (function.code->alignment == kDeviceAlignment) return ExecutionSpace::device;
  if (function.code->alignment == kHostDeviceAlignment) return ExecutionSpace::both;
  // These set up and hand out the references that stand for variables in GPU memory.
  if (symbol == "__tls_init" || warpup::starts_with(symbol, "_ZTW") ||
      warpup::starts_with(symbol, "_ZTH"))
    return ExecutionSpace::trusted;
  if (function.name.is_lambda()) return space_of_lambda(symbol, function);
  if (function.origin == Origin::library &&
      is_library_for_device(function.name, file_of(function.code->start)))
    return ExecutionSpace::trusted;
  if (allows_constexpr_calls && is_constexpr(function)) return ExecutionSpace::trusted;
  return is_written_for_host(function) ? ExecutionSpace::host : ExecutionSpace::inferred;
}

ExecutionSpace ProgramMap::space_of_undefined(std::string_view symbol,
                                              const SymbolName& name) const {
  if (is_listed(name.qualified, kHostOnlyApi)) return ExecutionSpace::host;
  if (is_listed(name.qualified, kLibraryOnDevice) || warpup::starts_with(name.last, "__"))
    return ExecutionSpace::trusted;
  if (warpup::starts_with(name.qualified, "std::")) return ExecutionSpace::host;
  const std::vector<const FunctionDeclaration*> declared = declarations_of(symbol);
  const bool is_of_c_library =
      !declared.empty() && std::all_of(declared.begin(), declared.end(), [&](const auto* each) {
        const std::string_view file = editor_.token(each->name).file;
        return origin_of(file) == Origin::library && !is_math_header(file);
      });
  return is_of_c_library || is_other_files_host_function(name) ? ExecutionSpace::host
                                                               : ExecutionSpace::trusted;
}

bool ProgramMap::is_other_files_host_function(const SymbolName& name) const {
  const std::vector<const FunctionDeclaration*> declared = declarations_of(name.last);
  return name.last != "operator" && !declared.empty() &&
         std::all_of(declared.begin(), declared.end(), [&](const FunctionDeclaration* each) {
           return origin_of(editor_.token(each->name).file) == Origin::program &&
                  !has_specifier(editor_, *each, "__device__") &&
                  !has_specifier(editor_, *each, "__global__");
         });
}

// g++ loses the attribute of a lambda that is mutable, so that one is known by its lines.
bool ProgramMap::is_mutable_device_lambda(const SourceLine& start) {
  for (const auto& [place, i] : tokens_by_line_) {
    if (editor_.text(i) != "mutable" || place.first != file_of(start)) continue;
    const size_t keyword = editor_.partner(i - 1) - 1;
    size_t body = i;
    while (body + 1 < editor_.size() && editor_.text(body) != "{") ++body;
    if (editor_.is_any(keyword, {"__device__", "__host__"}) &&
        editor_.token(keyword - 1).line <= start.line && start.line <= editor_.token(body).line)
      return true;
  }
  return false;
}

// A lambda runs where the function around it does, whose symbol is the start of its own.
ExecutionSpace ProgramMap::space_of_lambda(std::string_view symbol, MappedFunction& lambda) {
  if (is_mutable_device_lambda(lambda.code->start)) return ExecutionSpace::both;
  if (!warpup::starts_with(symbol, "_ZZ")) return ExecutionSpace::host;
  for (size_t end = symbol.find('E'); end != std::string_view::npos;
       end = symbol.find('E', end + 1)) {
    const std::string_view inner = symbol.substr(3, end - 3);
    auto outer = assembly_.functions.find(warpup::cat("_Z", inner));
    if (outer == assembly_.functions.end())  // main, or a function that is extern "C"
      outer = assembly_.functions.find(demangled(warpup::cat("_Z", inner)));
    if (outer == assembly_.functions.end()) continue;
    const MappedFunction& around = function(outer->first);
    if (!around.is_kernel) return around.space;
    lambda.name = around.name;
    lambda.is_kernel = true;
    return ExecutionSpace::device;
  }
  return ExecutionSpace::inferred;
}

bool ProgramMap::is_constexpr(const MappedFunction& function) {
  const std::vector<const FunctionDeclaration*> declared = declarations_of(function.name.last);
  const SourceLine& start = function.code->start;
  return std::any_of(declared.begin(), declared.end(), [&](const FunctionDeclaration* each) {
    return editor_.token(each->name).file == file_of(start) &&
           start.line >= editor_.token(each->begin).line &&
           start.line <= editor_.token(each->end).line &&
           has_specifier(editor_, *each, "constexpr");
  });
}

// Whether the source has a definition of this function, with no __device__. A constructor that the
// compiler wrote has the line of its class, where another constructor may be defined too.
bool ProgramMap::is_written_for_host(const MappedFunction& function) {
  const SymbolName& name = function.name;
  const std::vector<const FunctionDeclaration*> declared = declarations_of(name.last);
  const auto is_for_device = [&](const FunctionDeclaration* each) {
    return has_specifier(editor_, *each, "__device__");
  };
  return std::any_of(declared.begin(), declared.end(), [&](const FunctionDeclaration* each) {
    const SourceLine& start = function.code->start;
    if (!each->has_body || editor_.token(each->name).file != file_of(start) ||
        start.line < editor_.token(each->begin).line ||
        start.line > editor_.token(each->end).line || is_for_device(each))
      return false;
    // A specialization runs where its template does.
    if (editor_.spell({each->begin, each->name}).rfind("template<>", 0) == 0 ||
        editor_.spell({each->begin, each->name}).rfind("template <>", 0) == 0)
      return std::none_of(declared.begin(), declared.end(), is_for_device);
    const std::string parameters =
        editor_.spell({each->parameters + 1, editor_.partner(each->parameters)});
    if (name.last == "operator" && name.qualified.find("operator=") != std::string::npos)
      return editor_.text(each->name + 1) == "=";
    if (name.last != name.owner) return true;
    return name.is_destructor() == (editor_.text(each->name - 1) == "~") &&
           name.parameters.empty() == (parameters.empty() || parameters == "void") &&
           (name.parameters.find('&') == std::string::npos ||
            parameters.find('&') != std::string::npos);
  });
}

}  // namespace warpup_emu
