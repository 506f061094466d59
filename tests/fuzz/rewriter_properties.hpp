// What must be true of the lexer and the rewriter for any bytes at all.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include "emulator/compiler/probes.hpp"
#include "emulator/compiler/rewriter.hpp"

inline bool rewriter_properties_hold(std::string_view source) {
  const warpup_emu::Tokens tokens = warpup_emu::tokenize(source);
  const bool loses_nothing = warpup_emu::Editor(tokens).result() == source;

  const std::string code = warpup_emu::rewrite(source);
  const auto lines = [](std::string_view text) {
    return std::count(text.begin(), text.end(), '\n');
  };
  const bool keeps_lines =
      lines(code) == lines(source) && lines(warpup_emu::add_probes(source)) == lines(source);

  const bool may_be_cuda = source.find_first_of("24") != std::string_view::npos ||  // float4
                           source.find("__") != std::string_view::npos ||
                           source.find("asm") != std::string_view::npos ||
                           source.find("cuda") != std::string_view::npos ||
                           std::count(source.begin(), source.end(), '<') >= 3;
  return loses_nothing && keeps_lines && (may_be_cuda || code == source);
}
