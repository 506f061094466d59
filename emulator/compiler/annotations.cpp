// Tells the runtime what only the source knows: the alignment that a cast
// needs, whether an error is looked at, and a reading of the CPU's cycle counter.

#include "memory_calls.hpp"
#include "rewriter.hpp"

namespace warpup_emu {
namespace {

// clang checks no alignment in `float4 v = *(float4*)p`, but does where a reference is bound.
void check_alignment_of_cast(Editor& editor, size_t star) {
  const bool is_named_cast = editor.text(star + 1) == "reinterpret_cast";
  if (!is_named_cast && editor.text(star + 1) != "(") return;
  const size_t first = star + (is_named_cast ? 3 : 2);
  const size_t type = editor.text(first) == "const" ? first + 1 : first;
  if (!editor.is_any(type, {"float2", "float4", "int2", "int4", "uint2", "uint4", "double2",
                            "uchar4", "half2", "__half2"}))
    return;
  if (editor.text(type + 1) != "*" || editor.text(type + 2) != (is_named_cast ? ">" : ")")) return;
  if (is_named_cast && editor.is_any(editor.next(type + 3), {"[", "->"})) return;
  editor.insert_after(star, "(::warpup_emu::Aligned<" + editor.spell({first, type + 1}) + ">)");
}

}  // namespace

void annotate_calls(Editor& editor, bool is_cuda) {
  for (size_t i = 0; i < editor.size(); ++i) {
    if (is_cuda && editor.text(i) == "*") check_alignment_of_cast(editor, i);
    if (editor.token(i).in_system_header || !editor.is_word(i) || editor.text(i + 1) != "(")
      continue;
    const bool is_declaration = editor.is_word(i - 1) && !editor.is_any(i - 1, {"return", "else"});
    if (is_declaration || editor.is_any(i - 1, {".", "->"})) continue;
    const bool is_statement =
        editor.is_any(i - 1, {";", "{", "}"}) && editor.text(editor.next(i + 1)) == ";";
    if (is_statement && editor.is_any(i, {"cudaGetLastError", "cudaPeekAtLastError"}))
      editor.insert_before(i, "::warpup_emu::note_ignored_error(), ");
    if (editor.is_any(i, {"__rdtsc", "__rdtscp"}) && editor.text(i - 1) != "::") {
      editor.insert_before(i, "(::warpup_emu::read_clock(), ");
      editor.insert_after(editor.next(i + 1) - 1, ")");
    }
    annotate_memory_call(editor, i);
  }
}

}  // namespace warpup_emu
