// A row is one way of doing a lesson's job: a line of its table.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/core/statistics.hpp"
#include "emulator/include/warpup_emu/inspect.hpp"

namespace warpup {

enum class Type { float32, float64, int32 };
constexpr std::array<Type, 3> kAllTypes = {Type::float32, Type::float64, Type::int32};

inline const char* name_of(Type type) {
  return type == Type::float32 ? "float" : type == Type::float64 ? "double" : "int";
}
inline size_t size_of(Type type) { return type == Type::float64 ? 8 : 4; }

enum class Place { cpu, gpu };

// Every lesson is checked at this size: see large_sizes.hpp. It is one more than a multiple of each
// usual block size (1,024, 768, 1,000 and their divisors), and a float rounds it down to that.
constexpr uint64_t kLargeSize = 21'504'001;

// The inputs of one run.
struct Case {
  uint64_t n = 0;
  Type type = Type::float32;
  uint64_t seed = 1;
  bool is_exact = true;       // data on which a right answer is right to the last bit
  unsigned misalignment = 0;  // 0 for aligned buffers; each other value shifts them differently
  uint64_t capacity = 0;      // if above n, the rows share buffers of this size
  double tree_depth = 0;      // of a sum, if its row declares one
  uint64_t columns = 0;       // of a matrix; 0 leaves its shape to the row
  int variant = 0;            // for a job with several kinds of input
  int cores = 0;              // of the emulator's pretend CPU, if not its usual four
};

// Numbers by name, which go into the results file.
using Figures = std::map<std::string, double>;

// What a run's output was like.
struct Outcome {
  enum Kind { right, untouched, wrong, unfinished };
  Kind kind = right;
  std::string pattern = {};          // how it is wrong
  std::optional<double> error = {};  // relative, on inexact data
  std::optional<double> total = {};  // of a sum
  Figures figures = {};
  std::vector<float> picture = {};  // a square of values from 0 to 1, row by row
  std::string remark = {};          // on this run, for its table
};

// A row's code, with inputs ready.
class Trial {
 public:
  virtual ~Trial() = default;
  virtual void poison() = 0;
  virtual void run() = 0;  // the part that is timed; a GPU may still be at it afterwards
  virtual Outcome verify() = 0;
  // Called before each timed run on a GPU, and not timed.
  virtual void rewind() {}
  // For a row that `times_itself`, in place of run(). It is verified afterwards.
  virtual Timing time() { return {}; }
};

// What a goal is judged on: the emulator's run at the row's largest size.
struct Evidence {
  uint64_t n = 0;
  warpup_emu::Counters counters;
  Outcome outcome = {};
  std::vector<Evidence> others = {};  // the runs at the other sizes
};

struct Judgment {
  bool is_met;
  std::string found;  // such as "1 thread did"
};

struct Goal {
  std::string text;
  std::function<Judgment(const Evidence&)> judge;
  std::string anchor = {};  // the next step is the first TODO after this text in the exercise
  bool is_optional = false;

  Goal at(std::string text_in_exercise) const {
    return {text, judge, std::move(text_in_exercise), is_optional};
  }
  Goal optional() const { return {text, judge, anchor, true}; }
};

// Built by the functions in add.hpp, sum.hpp and jobs/, and refined by the methods here.
struct Row {
  std::string name;
  std::string table;  // rows are compared within a table, such as "add"
  Place place = Place::cpu;
  std::function<std::unique_ptr<Trial>(const Case&)> prepare;
  std::vector<Type> types = {Type::float32};
  int host_arrays = 0, gpu_arrays = 0;  // of n elements each
  int arrays_moved = 0;                 // read or written once each, for GB/s
  bool has_inexact_data = false;
  std::string remark;  // what the time includes, where that is unusual
  Figures parameters;  // what sets it apart from its neighbors in a chart

  // For jobs that are more than one pass over n elements.
  std::vector<Case> own_cases;                                   // in place of the awkward sizes
  std::function<std::vector<Case>(uint64_t n)> own_large_cases;  // see large_sizes.hpp
  std::function<std::string(const Case&)> shape;                 // such as "33 × 65"
  std::function<std::string(int)> name_variant;                  // a case's, to follow its size
  std::function<uint64_t(uint64_t n)> elements;                  // that a run at n really has
  uint64_t window = 0;            // the most elements in memory at once
  bool repeats_its_work = false;  // on purpose
  bool times_itself = false;
  bool is_timed_without_copies = false;  // though it has vectors on the host
  bool has_peak = true;                  // the GPU's memory is what could limit it
  bool leaves_half_the_gpu = false;
  std::function<float(uint64_t n, uint64_t launch)> scripted_milliseconds;  // on the emulator

  bool is_yours = false;
  bool is_baseline = false;
  bool takes_any_alignment = false;
  bool is_narrated = false;
  bool shows_total = false;
  bool shows_traffic = false;
  bool needs_real_gpu = false;
  bool is_listed = true;  // in its table; it is in the results file either way
  bool is_only_emulated = false;
  bool is_quick = false;    // one of hundreds, and so timed on a small budget
  int rounds = 1;           // how often it is timed, in turns with the other rows of its table
  uint64_t smallest_n = 0;  // below this, it is left out
  uint64_t largest_n = UINT64_MAX;  // above this, it runs at this size and says so
  // Above this size, the emulator first tries a sample of the blocks, which the trial must judge.
  uint64_t largest_unsampled_n = UINT64_MAX;
  warpup_emu::Sample sample = warpup_emu::Sample::blocks;
  warpup_emu::Card card;
  std::string planted_fault;
  int threads = 0;  // for OpenMP; 0 for all
  uint64_t fixed_n = 0;
  uint64_t large_check = 0;
  std::vector<Case> last_cases;
  std::string expected_fault;
  std::vector<Goal> goals;
  std::function<double(uint64_t)> tree_depth;

  // It runs the student's code.
  Row& yours() {
    is_yours = true;
    return *this;
  }
  Row& goal(Goal goal) {
    goals.push_back(std::move(goal));
    return *this;
  }
  // Speed-ups are over this row, and not over the fastest CPU row.
  Row& baseline() {
    is_baseline = true;
    return *this;
  }
  Row& on_threads(int count) {
    threads = count;
    return *this;
  }
  Row& in_table(std::string title) {
    table = std::move(title);
    return *this;
  }
  Row& at_size(uint64_t n) {
    fixed_n = n;
    return *this;
  }
  Row& at_most(uint64_t n) {
    largest_n = n;
    return *this;
  }
  Row& any_alignment() {
    takes_any_alignment = true;
    return *this;
  }
  // Lists the CUDA calls that it makes.
  Row& narrated() {
    is_narrated = true;
    return *this;
  }
  // Counts its sectors per request.
  Row& with_traffic() {
    shows_traffic = true;
    return *this;
  }
  // Adds a size to the check. The default is more than 1,024 blocks of 256 threads can cover.
  Row& also_check_large(uint64_t n = 300'007) {
    large_check = n;
    return *this;
  }
  // Adds a case that is too slow for every save. Only the emulator runs it, on a student's row that
  // is right so far and meets its goals.
  Row& check_last(const Case& inputs) {
    last_cases.push_back(inputs);
    return *this;
  }
  // For a reduction: at every large size, a grid of very many blocks runs only those at the ends.
  Row& sampled_at_the_ends() {
    largest_unsampled_n = 0;
    sample = warpup_emu::Sample::ends;
    return *this;
  }
  // Finds code that takes the number of OpenMP threads for granted.
  Row& check_on_many_cores() {
    Case inputs{4099};
    inputs.cores = 61;
    return check_last(inputs);
  }
  // It is wrong on purpose, and affects neither verdict nor baseline.
  Row& demonstrates(std::string fault) {
    expected_fault = std::move(fault);
    return *this;
  }
  // Holds a sum's error to that of a tree with this many additions from leaf to root.
  Row& with_depth(std::function<double(uint64_t n)> depth) {
    tree_depth = std::move(depth);
    return *this;
  }

  // The emulator checks it, and nothing runs it on hardware.
  Row& only_emulated(const warpup_emu::Card& pretend_card = {}) {
    is_only_emulated = true;
    card = pretend_card;
    return *this;
  }
  Row& unlisted() {
    is_listed = false;
    return *this;
  }
  // The starter has a fault of this kind, which is still to do and not wrong. The next step is at
  // the anchor of the row's first goal.
  Row& planted(std::string fault) {
    planted_fault = std::move(fault);
    return *this;
  }

  uint64_t elements_at(uint64_t n) const { return elements ? elements(n) : n; }
  // Whether --n goes to the emulator too, where there is no GPU.
  bool emulates_asked_n() const {
    return place == Place::gpu && !needs_real_gpu && fixed_n == 0 && !is_only_emulated;
  }
  bool is_sampled_at(uint64_t n) const { return n > largest_unsampled_n; }
  bool is_demonstration() const { return !expected_fault.empty(); }
  bool has_type(Type type) const {
    return std::find(types.begin(), types.end(), type) != types.end();
  }
};

}  // namespace warpup
