// Finds the blocks of statements in the user's own code: function bodies, and all braces in them.
#pragma once

#include <vector>

#include "editor.hpp"

namespace warpup_emu {

struct CodeBlock {
  Span head;    // what stands before the opening brace, such as a function's signature
  size_t open;  // the brace
  bool has_labels;
};

// Leaves out constexpr functions, as they may not call the runtime.
std::vector<CodeBlock> find_code_blocks(const Editor& editor);

struct Parameter {
  Span declaration;  // without its default argument
  size_t name;       // Editor::kNone unless the declaration plainly ends in its name
};

// The parameters of the function whose ( is at `open`.
std::vector<Parameter> parameters_of(const Editor& editor, size_t open);

// Whether a lambda or a class may be defined in `span`. Its code cannot simply use a local
// variable.
bool has_inner_function(const Editor& editor, Span span);

// The bracket that closes the one which token `i` is in.
size_t end_of_scope(const Editor& editor, size_t i);

// The token after the `>` that matches the `<` at `i`, or Editor::kNone.
size_t after_template_arguments(const Editor& editor, size_t i);

}  // namespace warpup_emu
