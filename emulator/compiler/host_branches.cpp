#include "host_branches.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "editor.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace warpup_emu {
namespace {

// A function's file and line, and its place among the functions that start on that line.
using BodyKey = std::tuple<std::string_view, int, int>;

// The outermost braces that follow a parameter list, except in kernels and constexpr functions.
std::map<BodyKey, Span> function_bodies(const Editor& editor) {
  std::map<BodyKey, Span> bodies;
  bool is_exempt = false;
  for (size_t i = 0; i < editor.size(); ++i) {
    const Token& token = editor.token(i);
    if (token.text == "{" && editor.is_any(i - 1, {")", "const", "noexcept", "override"}) &&
        editor.partner(i) != Editor::kNone) {
      BodyKey key{token.file, token.line, 0};
      while (bodies.count(key) != 0) ++std::get<2>(key);
      if (!token.in_system_header && !is_exempt) bodies[key] = {i, editor.partner(i) + 1};
      i = editor.partner(i);
    }
    is_exempt = editor.is_any(i, {"constexpr", "__global__"}) ||
                (is_exempt && !editor.is_any(i, {";", "}"}));
  }
  return bodies;
}

std::string marker_for(const Token& token) {
  return warpup::cat("\n# ", token.line, " \"", token.file, "\"\n");
}

}  // namespace

bool tests_architecture(std::string_view preprocessed) {
  std::set<std::string_view> files;
  for (const Token& token : tokenize(preprocessed).list) {
    if (!token.in_system_header) files.insert(token.file);
  }
  return std::any_of(files.begin(), files.end(), [](std::string_view file) {
    const std::string text = warpup::read_file(unescape_file_name(file)).value_or("");
    return text.find("__CUDA_ARCH__") != text.npos || text.find("NV_IF_") != text.npos;
  });
}

std::string merge_host_branches(std::string_view for_device, std::string_view for_host) {
  const Tokens device_tokens = tokenize(for_device), host_tokens = tokenize(for_host);
  Editor device(device_tokens);
  const Editor host(host_tokens);
  const std::map<BodyKey, Span> host_bodies = function_bodies(host);
  for (const auto& [key, body] : function_bodies(device)) {
    const auto twin = host_bodies.find(key);
    if (twin == host_bodies.end() || host.spell(twin->second) == device.spell(body)) continue;
    const Token& open = host.token(twin->second.begin);
    const std::string_view host_body(open.text.data(),
                                     host.text(twin->second.end - 1).data() + 1 - open.text.data());
    device.insert_before(body.begin, "{ if (::warpup_emu::is_on_device()) ");
    device.insert_after(body.end - 1, warpup::cat(" else", marker_for(open), host_body,
                                                  marker_for(device.token(body.end - 1)), "}"));
  }
  return device.result();
}

}  // namespace warpup_emu
