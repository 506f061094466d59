// Tells the runtime what only the source knows: the name and type of a buffer, the size of an array
// or variable that a copy uses, and the type of a kernel.

#include "rewriter.hpp"

namespace warpup_emu {
namespace {

// cudaMalloc((void**)&d_a, ...)  becomes  cudaMalloc((void**)named(&d_a, "d_a"), ...)
void name_allocation(Editor& editor, Span pointer) {
  for (size_t i = pointer.begin; i < pointer.end; ++i) {
    if (editor.text(i) != "&" || !editor.is_any(i - 1, {"(", ")"})) continue;
    size_t end = i + 1;
    while (end < pointer.end && !editor.is_any(end, {")", ":", ","})) end = editor.next(end);
    editor.insert_before(i, "::warpup_emu::named(");
    editor.insert_after(end - 1, ", " + quoted_literal(editor.spell({i + 1, end})) + ")");
    return;
  }
}

bool contains(const Editor& editor, Span span, std::initializer_list<std::string_view> texts) {
  for (size_t i = span.begin; i < span.end; ++i) {
    if (editor.is_any(i, texts)) return true;
  }
  return false;
}

std::string extent_of(const Editor& editor, Span pointer) {
  if (contains(editor, pointer, {"{", "?"})) return "~0UL";
  return "__builtin_object_size(" + editor.spell(pointer) + ", 0)";
}

void describe_copy(Editor& editor, const std::vector<Span>& arguments) {
  const Span count = arguments[2];
  // A comma among template arguments would have split the list in the wrong place.
  if (count.begin == count.end || contains(editor, {arguments[0].begin, count.end}, {"<", ">"}))
    return;
  editor.insert_before(count.begin, "(::warpup_emu::note_copy(" + extent_of(editor, arguments[0]) +
                                        ", " + extent_of(editor, arguments[1]) + ", " +
                                        (contains(editor, count, {"sizeof"}) ? "true" : "false") +
                                        "), ");
  editor.insert_after(count.end - 1, ")");
}

// cudaLaunchKernel((void*)kernel, ...) loses the types of the kernel's parameters, so drop the
// cast.
void keep_kernel_type(Editor& editor, Span kernel) {
  size_t end = kernel.begin;
  if (editor.text(end) == "(") {
    end = editor.next(end);
  } else if (editor.text(end) == "reinterpret_cast") {
    while (end < kernel.end && editor.text(end) != "(") ++end;
  }
  if (end < kernel.end && contains(editor, {kernel.begin, end}, {"void"}))
    editor.erase({kernel.begin, end});
}

// clang checks no alignment in `float4 v = *(float4*)p`, but does where a reference is bound.
void check_alignment_of_cast(Editor& editor, size_t star) {
  const bool is_named_cast = editor.text(star + 1) == "reinterpret_cast";
  if (!is_named_cast && editor.text(star + 1) != "(") return;
  const size_t first = star + (is_named_cast ? 3 : 2);
  const size_t type = editor.text(first) == "const" ? first + 1 : first;
  if (!editor.is_any(type,
                     {"float2", "float4", "int2", "int4", "uint2", "uint4", "double2", "uchar4"}))
    return;
  if (editor.text(type + 1) != "*" || editor.text(type + 2) != (is_named_cast ? ">" : ")")) return;
  if (is_named_cast && editor.is_any(editor.next(type + 3), {"[", "->"})) return;
  editor.insert_after(star, "(::warpup_emu::Aligned<" + editor.spell({first, type + 1}) + ">)");
}

}  // namespace

void annotate_calls(Editor& editor) {
  for (size_t i = 0; i < editor.size(); ++i) {
    if (editor.text(i) == "*") check_alignment_of_cast(editor, i);
    if (editor.token(i).in_system_header || editor.text(i).substr(0, 4) != "cuda") continue;
    const bool is_declaration = editor.is_word(i - 1) && !editor.is_any(i - 1, {"return", "else"});
    const std::vector<Span> arguments = editor.arguments(i + 1);
    const bool is_statement =
        editor.is_any(i - 1, {";", "{", "}"}) && editor.text(editor.next(i + 1)) == ";";
    if (is_statement && editor.is_any(i, {"cudaGetLastError", "cudaPeekAtLastError"}))
      editor.insert_before(i, "::warpup_emu::note_ignored_error(), ");
    if (is_declaration || arguments.size() < 2) continue;
    if (editor.is_any(i, {"cudaMalloc", "cudaMallocAsync", "cudaMallocPitch", "cudaMallocManaged",
                          "cudaMallocHost", "cudaHostAlloc"})) {
      name_allocation(editor, arguments[0]);
    } else if (editor.is_any(i, {"cudaMemcpy", "cudaMemcpyAsync"}) && arguments.size() >= 4) {
      describe_copy(editor, arguments);
    } else if (editor.text(i) == "cudaLaunchKernel") {
      keep_kernel_type(editor, arguments[0]);
    }
  }
}

}  // namespace warpup_emu
