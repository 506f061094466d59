// Reads the text of an `asm` statement. What it cannot make sense of becomes an instruction with no
// opcode, which is unsupported only if a thread reaches it.

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <optional>

#include "emulator/runtime/libraries/float16.hpp"
#include "emulator/runtime/libraries/ptx/statement.hpp"

namespace warpup_emu::ptx {
namespace {

std::optional<Type> type_named(std::string_view name) {
  using Kind = Type::Kind;
  if (name == "pred") return Type{Kind::predicate, 1};
  if (name == "tf32") return Type{Kind::tf32, 32};
  if (name == "f16x2") return Type{Kind::floating, 16, 2};
  if (name == "bf16" || name == "bf16x2") return Type{Kind::bfloat, 16, name == "bf16" ? 1U : 2U};
  const size_t kind = std::string_view("bus_f").find(name.substr(0, 1));
  for (const unsigned bits : {8, 16, 32, 64}) {
    if (kind != std::string_view::npos && !name.empty() && name.substr(1) == std::to_string(bits))
      return Type{static_cast<Kind>(kind), bits};
  }
  return std::nullopt;
}

std::vector<std::string_view> split_into_tokens(std::string_view text) {
  const auto is_in_word = [](char c) {
    return std::isalnum(static_cast<unsigned char>(c)) != 0 ||
           std::string_view("_.%$:").find(c) != std::string_view::npos;
  };
  std::vector<std::string_view> tokens;
  for (size_t at = 0, end = 0; at < text.size(); at = end) {
    end = at + 1;
    if (text.substr(at, 2) == "//") {
      end = text.find('\n', at);
    } else if (text.substr(at, 2) == "/*") {
      end = std::min(text.find("*/", at + 2), text.size()) + 2;
    } else if (std::isspace(static_cast<unsigned char>(text[at])) == 0) {
      while (is_in_word(text[at]) && end < text.size() && is_in_word(text[end])) ++end;
      // `%%laneid` is how a statement with operands spells `%laneid`.
      const size_t start = text.substr(at, 2) == "%%" ? at + 1 : at;
      tokens.push_back(text.substr(start, end - start));
    }
  }
  return tokens;
}

// A constant such as 1.5 or 0f3FC00000 takes the instruction's type.
std::optional<uint64_t> constant_for(const std::string& word, bool is_negative, Type type) {
  char* end = nullptr;
  double real = 0;
  const int prefix = word.size() > 2 && word[0] == '0' ? std::tolower(word[1]) : 0;
  if (prefix == 'f' || prefix == 'd') {
    const uint64_t bits = std::strtoull(word.c_str() + 2, &end, 16);
    if (type.bits == (prefix == 'f' ? 32 : 64) && !is_negative) return bits;
    real = prefix == 'f' ? same_bits<float>(static_cast<uint32_t>(bits)) : same_bits<double>(bits);
  } else if (word.find('.') != std::string::npos) {
    real = std::strtod(word.c_str(), &end);
  } else {
    const uint64_t whole = prefix == 'b' ? std::strtoull(word.c_str() + 2, &end, 2)
                                         : std::strtoull(word.c_str(), &end, 0);
    if (*end == 'U') ++end;
    return *end != 0 ? std::nullopt : std::optional(is_negative ? 0 - whole : whole);
  }
  if (*end != 0 || type.bits < 32) return std::nullopt;
  return bits_for(is_negative ? -real : real, {Type::Kind::floating, type.bits});
}

const Opcode* find_opcode(std::string_view name, const Instruction& instruction) {
  const auto fits = [&](const Opcode& opcode) {
    const auto accepts = [&](std::string_view modifier) {
      return opcode.modifiers.find(cat(" ", modifier, " ")) != std::string_view::npos;
    };
    return opcode.name == name && instruction.types.size() == opcode.types &&
           instruction.operands.size() >= opcode.fewest_operands &&
           instruction.operands.size() <= opcode.most_operands &&
           std::all_of(instruction.modifiers.begin(), instruction.modifiers.end(), accepts);
  };
  const bool is_floating = std::any_of(instruction.types.begin(), instruction.types.end(),
                                       [](Type type) { return type.is_floating(); });
  for (const auto* list : {is_floating ? &floating_opcodes() : &integer_opcodes(),
                           &memory_opcodes(), &warp_opcodes()}) {
    const auto found = std::find_if(list->begin(), list->end(), fits);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

class Parser {
 public:
  Statement parse(std::string_view text) {
    const size_t colon = text.find(':');
    for (size_t at = 0; at < colon; at = text.find(',', at) + 1)
      add_operand(text[at], text[text.find(',', at) - 1]);
    tokens_ = split_into_tokens(text.substr(colon + 1));
    std::vector<size_t> scopes;
    while (next_ < tokens_.size()) {
      if (accept("{")) {
        scopes.push_back(names_.size());
      } else if (accept("}")) {
        if (scopes.empty()) continue;
        names_.resize(scopes.back());
        scopes.pop_back();
      } else if (accept(".pragma")) {
        skip_to_semicolon();
      } else if (warpup::starts_with(tokens_[next_], ".reg")) {
        read_declaration();
      } else if (!accept(";")) {
        read_instruction();
      }
    }
    if (statement_.registers.size() <= kMostRegisters) return std::move(statement_);
    statement_ = {};
    add_problem(cat("an asm statement with more than ", kMostRegisters, " registers"));
    return std::move(statement_);
  }

 private:
  std::string_view take() { return next_ < tokens_.size() ? tokens_[next_++] : ";"; }
  bool accept(std::string_view token) {
    const bool is_next = next_ < tokens_.size() && tokens_[next_] == token;
    next_ += is_next ? 1 : 0;
    return is_next;
  }
  bool is_at_semicolon() const { return next_ == tokens_.size() || tokens_[next_] == ";"; }
  void skip_to_semicolon() {
    while (!is_at_semicolon()) ++next_;
  }
  void add_problem(std::string problem) {
    statement_.instructions.emplace_back().problem = std::move(problem);
  }
  void declare(std::string name, unsigned bits) {
    names_.emplace_back(std::move(name), statement_.registers.size());
    statement_.registers.push_back({low_bits(bits)});
    is_written_.push_back(false);
  }

  void add_operand(char first, char letter) {
    if (std::string_view("hrlfdn").find(letter) == std::string_view::npos)
      add_problem(cat("the constraint \"", std::string(1, letter), "\" of inline PTX"));
    declare(cat("%", statement_.operand_count++), letter == 'h'                    ? 16
                                                  : letter == 'r' || letter == 'f' ? 32
                                                                                   : 64);
    statement_.registers.back().is_output = first == '=' || first == '+';
    statement_.registers.back().is_read_first = first == '+';
  }

  // `.reg .b32 a, b;`, `.reg.pred p;` or `.reg .f32 t<4>;`
  void read_declaration() {
    std::string_view word = take().substr(4);
    if (word.empty()) word = take();
    const std::optional<Type> type = type_named(word.substr(1));
    while (type && !is_at_semicolon()) {
      const std::string name(take());
      if (accept("<")) {
        const size_t count = std::strtoul(std::string(take()).c_str(), nullptr, 10);
        for (size_t i = 0; i < std::min(count, kMostRegisters + 1); ++i)
          declare(cat(name, i), type->bits * type->count);
        accept(">");
      } else {
        declare(name, type->bits * type->count);
      }
      accept(",");
    }
    if (!type) add_problem(cat("PTX registers of type `", word, "`"));
    skip_to_semicolon();
  }

  Term read_term(Instruction& instruction) {
    const bool is_negated = accept("!"), is_negative = accept("-");
    const std::string word(is_at_semicolon() ? ";" : take());
    if (std::isdigit(static_cast<unsigned char>(word[0])) != 0) {
      const Type type = instruction.types.empty() ? Type{} : instruction.types.back();
      if (const auto bits = constant_for(word, is_negative, type))
        return {Term::Kind::constant, *bits};
    } else if (!is_negative) {
      for (auto name = names_.rbegin(); name != names_.rend(); ++name) {
        if (name->first == word) return {Term::Kind::in_register, name->second, is_negated};
      }
      for (size_t i = 0; i < kSpecialRegisters.size(); ++i) {
        if (kSpecialRegisters[i] == word) return {Term::Kind::special, i};
      }
      if (word == "WARP_SZ") return {Term::Kind::constant, kWarpSize};
    }
    if (word != "_" && instruction.problem.empty())
      instruction.problem = cat("`", is_negative ? "-" : "", word, "` as an operand of inline PTX");
    return {Term::Kind::sink, 0};
  }

  Operand read_operand(Instruction& instruction) {
    const std::string_view closer = accept("{") ? "}" : accept("[") ? "]" : "";
    const std::string_view separator = closer == "}" ? "," : closer == "]" ? "+" : "|";
    Operand terms = {read_term(instruction)};
    while (accept(separator) || (closer == "]" && !is_at_semicolon() && tokens_[next_] == "-"))
      terms.push_back(read_term(instruction));
    if (!closer.empty() && !accept(closer) && instruction.problem.empty())
      instruction.problem = cat("this form of the operands of `", instruction.name, "` in PTX");
    return terms;
  }

  void note_uses(const Instruction& instruction) {
    const bool has_result = instruction.opcode->has_result;
    for (size_t i = has_result ? 1 : 0; i < instruction.operands.size(); ++i) {
      for (const Term& term : instruction.operands[i]) {
        if (term.kind == Term::Kind::in_register && !is_written_[term.value])
          statement_.registers[term.value].is_read_first = true;
      }
    }
    for (size_t i = 0; has_result && i < instruction.operands[0].size(); ++i) {
      const Term& term = instruction.operands[0][i];
      if (term.kind == Term::Kind::in_register) is_written_[term.value] = true;
    }
  }

  void read_instruction() {
    Instruction instruction;
    if (accept("@")) instruction.guard = {read_term(instruction)};
    // If the guard is unknown, so is whether the instruction is reached.
    if (!instruction.problem.empty()) instruction.guard.clear();
    const std::string_view name = instruction.name = take();
    for (size_t dot = name.find('.'); dot != std::string_view::npos;) {
      const size_t start = std::exchange(dot, name.find('.', dot + 1)) + 1;
      const std::string_view word = name.substr(start, dot - start);
      if (const std::optional<Type> type = type_named(word)) {
        instruction.types.push_back(*type);
      } else {
        instruction.modifiers.push_back(word);
      }
    }
    for (bool has_more = !is_at_semicolon(); has_more; has_more = accept(","))
      instruction.operands.push_back(read_operand(instruction));
    const Opcode* opcode = find_opcode(name.substr(0, name.find('.')), instruction);
    if (opcode == nullptr) instruction.problem.clear();
    if (instruction.problem.empty() && is_at_semicolon()) instruction.opcode = opcode;
    if (name.back() == ':') instruction.problem = "labels and branches in inline PTX";
    if (instruction.opcode != nullptr) note_uses(instruction);
    statement_.instructions.push_back(std::move(instruction));
    skip_to_semicolon();
  }

  Statement statement_;
  std::vector<std::string_view> tokens_;
  size_t next_ = 0;
  std::vector<std::pair<std::string, size_t>> names_;  // of the registers that are in scope
  std::vector<bool> is_written_;                       // by an earlier instruction
};

}  // namespace

Statement parse_statement(std::string_view text) { return Parser().parse(text); }

}  // namespace warpup_emu::ptx
