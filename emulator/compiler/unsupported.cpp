#include "unsupported.hpp"

#include <algorithm>
#include <cstdlib>
#include <sstream>

#include "libraries.hpp"
#include "preprocessor.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

struct Feature {
  std::string_view pattern;
  std::string_view name;
};

// Patterns start a name in missing_names.inc. They only choose the words for it.
constexpr Feature kNames[] = {
    {"cudaGraphics", "graphics interoperation"},
    {"cudaGraph", "that part of CUDA graphs"},
    {"cudaBindTexture", "texture references, which CUDA 12 removed: use a texture object"},
    {"texture", "texture references, which CUDA 12 removed: use a texture object"},
    {"surface", "surface references, which CUDA 12 removed: use a surface object"},
    {"cudaMipmapped", "mipmaps"},
    {"tex", "that kind of texture lookup"},
    {"surf", "that kind of surface"},
    {"cudaIpc", "sharing memory between processes"},
    {"cudaMemPool", "that part of memory pools"},
    {"cudaMemcpyPeer", "more than one GPU"},
    {"cudaDeviceEnablePeer", "more than one GPU"},
    {"cudaLaunchCooperative", "more than one GPU"},
    {"cudaLaunchAttributeCluster", "thread block clusters"},
    {"cudaMemRange", "memory range attributes"},
    {"cuda", ""},
    {"cu", "the driver API"},
    {"CUDART_", ""},
    {"CU", "the driver API"},
    {"__cluster", "thread block clusters"},
    {"this_cluster", "thread block clusters"},
    {"invoke_one", "that part of cooperative groups"},
    {"block_tile_memory", "that part of cooperative groups"},
    {"reduce_update_async", "that part of cooperative groups"},
    {"__vi", "DPX intrinsics"},
    {"__cvta_", "address space conversions"},
};

std::string feature_of_name(const std::string& name) {
  for (const char* old :
       {"__shfl", "__shfl_up", "__shfl_down", "__shfl_xor", "__ballot", "__any", "__all"}) {
    if (name == old) return warpup::cat(name, ", which current GPUs lack too: use ", name, "_sync");
  }
  for (const Feature& feature : kNames) {
    if (!warpup::starts_with(name, feature.pattern)) continue;
    return feature.name.empty() ? name : warpup::cat(feature.name, " (", name, ")");
  }
  return name;
}

// Reads the `file:line:` that starts a compiler's message.
Unsupported located(const std::string& message, const std::string& feature) {
  size_t colon = message.find(':');
  while (colon != std::string::npos && std::atoi(message.c_str() + colon + 1) == 0)
    colon = message.find(':', colon + 1);
  return {message.substr(0, colon), std::atoi(message.c_str() + colon + 1), feature};
}

// The preprocessor supplies every header on the toolkit's list, so this is one from some other
// version of a library, or a misspelling.
std::optional<Unsupported> find_missing_header(const CompileError& error) {
  const std::string header = header_not_found(error.text);
  if (!matches_any(header, "thrust/* cub/* cuda/std/*") || is_misspelled_header(header))
    return std::nullopt;
  return Unsupported{error.place.file, error.place.line,
                     warpup::cat(header, ", from ", library_of_header(header)->name)};
}

// A plain word such as `norm` may as well be a variable that the program forgot to declare.
bool is_used_as_cudas(const Editor& editor, size_t i, std::string_view messages) {
  const std::string_view name = editor.text(i);
  for (const char* prefix : {"__", "cu", "CU", "nvtx", "NVTX"}) {
    if (warpup::starts_with(name, prefix)) return true;
  }
  const bool is_called_or_type =
      editor.is_any(i + 1, {"(", "<"}) || editor.is_word(i + 1) || editor.text(i - 1) == "::";
  return is_called_or_type && messages.find(warpup::cat("'", name, "'")) != std::string_view::npos;
}

std::optional<Unsupported> find_runtime_name(const CompileError& error, const Editor& editor) {
  const Unsupported& place = error.place;
  for (size_t i = 0; i < editor.size(); ++i) {
    const Token& token = editor.token(i);
    // After an attribute that it does not know, a compiler stumbles only over what follows.
    const bool is_near = token.line == place.line ||
                         (token.line == place.line - 1 && warpup::starts_with(token.text, "__"));
    if (is_near && editor.is_word(i) && is_missing_name(token.text) &&
        unescape_file_name(token.file) == place.file && is_used_as_cudas(editor, i, error.text))
      return unsupported_at(token, feature_of_name(std::string(token.text)));
  }
  return std::nullopt;
}

// The name that one line of a compiler's says is not declared, with its namespace or class, or "".
std::string undeclared_name(const std::string& message) {
  if (!matches_any(message,
                   "*not?declared* *not?been?declared* *undeclared* *does?not?name* *not?a?member* "
                   "*no?member* *no?type?named* *no?template?named* *unknown?type* "
                   "*not?a?namespace* *expected?type-specifier?before*"))
    return "";
  std::vector<std::string> quoted;
  std::istringstream parts(message.substr(0, message.find("; did you mean")));
  for (std::string part; std::getline(parts, part, '\'') && std::getline(parts, part, '\'');) {
    for (const char* noise : {"const ", "class ", "struct "}) warpup::replace_all(part, noise, "");
    quoted.push_back(part.substr(0, part.find('<')));
  }
  if (quoted.size() < 2) return quoted.empty() ? "" : quoted[0];
  if (message.find("has no member") != message.npos)
    return warpup::cat(quoted[quoted.size() - 2], "::", quoted.back());
  return warpup::cat(quoted.back(), "::", quoted[0]);
}

bool is_misspelled(const std::string& name, const Editor& editor) {
  const std::string last = name.substr(name.rfind(':') + 1);
  for (size_t i = 0; i < editor.size(); ++i) {
    if (editor.is_word(i) && is_slip_for(last, editor.text(i)) &&
        editor.token(i).file.find("emulator/include/") != std::string_view::npos)
      return true;
  }
  return false;
}

// A library has too many names to list, so they are known by how they start.
std::optional<Unsupported> find_library_name(const CompileError& error, const Editor& editor,
                                             std::string_view source) {
  std::istringstream lines(error.text);
  for (std::string line; std::getline(lines, line);) {
    const std::string name = undeclared_name(line);
    if (name.empty()) continue;
    const Library* library = library_of_name(name, source);
    if (library == nullptr) library = library_of_name(name.substr(name.rfind(':') + 1), source);
    if (library == nullptr) continue;
    if (is_misspelled(name, editor)) break;
    return Unsupported{error.place.file, error.place.line,
                       warpup::cat(name, ", from ", library->name)};
  }
  return std::nullopt;
}

}  // namespace

std::vector<CompileError> errors_in(std::string_view messages) {
  std::istringstream lines{std::string(messages)};
  std::vector<CompileError> errors;
  for (std::string line; std::getline(lines, line);) {
    const size_t at = std::min(line.find(": error: "), line.find(": fatal error: "));
    if (at == std::string::npos || line[0] == ' ') continue;
    const Unsupported place = located(line, "");
    if (errors.empty() || errors.back().place.line != place.line ||
        errors.back().place.file != place.file)
      errors.push_back({place, ""});
    errors.back().text += line.substr(at + 2) + "\n";
  }
  return errors;
}

std::optional<Unsupported> find_unsupported_name(const CompileError& error, const Editor& editor,
                                                 std::string_view source) {
  if (auto name = find_runtime_name(error, editor)) return name;
  return find_library_name(error, editor, source);
}

std::optional<Unsupported> find_unsupported_in_messages(std::string_view messages,
                                                        std::string_view source) {
  constexpr std::string_view kMarker = "warpup-unsupported: ";
  // Later errors may only follow from the first, so that one decides whose fault it is.
  if (const std::vector<CompileError> errors = errors_in(messages); !errors.empty()) {
    if (auto header = find_missing_header(errors.front())) return header;
    const Tokens tokens = tokenize(source);
    if (auto name = find_unsupported_name(errors.front(), Editor(tokens), source)) return name;
  }
  std::istringstream lines{std::string(messages)};
  std::optional<Unsupported> use;  // where the program asks for a template of ours
  std::string limit;
  for (std::string line; std::getline(lines, line);) {
    if (const size_t at = line.find(kMarker); at != std::string::npos && limit.empty()) {
      limit = line.substr(at + kMarker.size(), line.find('"', at) - at - kMarker.size());
    }
    const bool requests = line.find("required from here") != std::string::npos ||
                          line.find("requested here") != std::string::npos;
    if (requests && !use) use = located(line, "");
  }
  if (limit.empty() || !use) return std::nullopt;
  use->feature = limit;
  return use;
}

}  // namespace warpup_emu
