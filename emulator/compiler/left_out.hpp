// A course's common header often has helpers for a library that the program at hand never calls.
// So code that uses what the emulator lacks is left out, and refuses the program only if it runs:
//
//   void plan() { cufftPlan1d(...); }  becomes  void plan() { unsupported("my.cu", 7, "..."); }
//
// A branch or a loop is left out by itself, and the rest of its function stays.
// A declaration that cannot even be read, such as `cufftHandle handle;`, is dropped, and code that
// uses it is left out in turn.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "functions.hpp"
#include "rewriter.hpp"

namespace warpup_emu {

class LeftOutCode {
 public:
  // These two take a failure to compile without(source). They return whether more is left out now,
  // so that another try is worth it. If not, refusal() says whether the emulator is to blame.
  bool leave_out(const Unsupported& use, std::string_view source);
  bool leave_out_errors(std::string_view messages, std::string_view source);

  const std::optional<Unsupported>& refusal() const { return refusal_; }

  // The reason for the first part that was left out, if any was.
  std::optional<Unsupported> first_cause() const;

  // `source` is preprocessed. Every line keeps its number.
  std::string without(std::string_view source) const;

 private:
  struct Part {
    std::string file;
    int line;
    Unsupported cause;
    bool is_block;  // of statements, and otherwise a whole declaration
  };

  bool add(const Editor& editor, const std::vector<FunctionDeclaration>& functions,
           const Unsupported& place, const Unsupported& cause);
  std::optional<Unsupported> dropped_name_at(const Editor& editor, const Unsupported& place) const;

  std::vector<Part> parts_;
  std::map<std::string, Unsupported, std::less<>> dropped_names_;
  std::set<std::pair<std::string, int>> first_errors_;  // Any other comes from leaving code out.
  std::optional<Unsupported> refusal_;
};

}  // namespace warpup_emu
