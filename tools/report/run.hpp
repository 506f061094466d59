// A run is what one results file holds. Only rows that may be shown as results are kept.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace warpup::report {

// A row that was verified and timed, and is neither a demonstration nor impossible.
struct Timed {
  std::string id;  // stays the same when a row gets another name
  std::string name, table, type, baseline, note;
  uint64_t n = 0, asked_n = 0;
  double seconds = 0, spread = 0;
  double bytes_per_second = 0;  // 0 if the row has no such figure
  std::optional<double> error;
  std::map<std::string, double> figures;
  bool is_on_gpu = false;
  bool has_peak = false;  // the GPU's memory is what could limit it
  bool includes_transfers = false;
  bool fits_in_cache = false;  // a CPU row whose data is known to

  double speed() const { return static_cast<double>(n) / seconds; }
  double bytes() const { return bytes_per_second * seconds; }
  bool copies_its_result() const { return note == "result on the host"; }
  double figure(const std::string& key) const;  // 0 if it has none
};

// Its text has been cleaned, and is not escaped.
struct Run {
  std::string path;    // as it is shown
  std::string folder;  // absolute
  std::string lesson, program, verdict, time;
  std::string cpu, gpu;  // the second is empty if none was used
  int cpu_threads = 0;
  double cpu_cache_bytes = 0, peak_bytes_per_second = 0;  // 0 if unknown
  std::vector<Timed> rows;
  size_t rows_left_out = 0;
  std::string picture_row;
  std::vector<double> picture;  // a square, row by row

  bool is_students() const { return program == "lesson"; }
  bool has_gpu_times() const;
  // Of a row that `has_peak`.
  double share_of_peak(const Timed& row) const {
    return row.bytes_per_second / peak_bytes_per_second;
  }
};

struct BadFile : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// Throws a BadFile that names the cause.
Run parse_run(const std::string& json);

// The same JSON, checked as above, with an id in every row. The slides read this.
std::string with_row_ids(const std::string& json);

using Rows = std::vector<const Timed*>;

// For an element, so that rows of different sizes compare.
bool is_slower(const Timed* a, const Timed* b);

// A row at each size that it really ran at, from small to large.
Rows sweep_of(const Run& run, const std::string& name, const std::string& type);

// The fastest CPU row of a table at each size.
Rows best_cpu_sweep(const Run& run, const std::string& table, const std::string& type);

// "float" if the run has that, and otherwise the type that it has.
std::string main_type(const Run& run, const std::string& table);

// The size for a chart that shows only one: that nearest to 1e8, so that machines agree on it.
uint64_t usual_size(const std::vector<uint64_t>& sizes);

// A table's rows of the main type that were asked for the usual size, in the file's order.
Rows at_usual_size(const Run& run, const std::string& table);

// These two return null if there is none.
const Timed* named(const Rows& rows, const std::string& name);
const Timed* fastest_on_cpu(const Rows& rows);

// And these need at least one row.
const Timed& fastest(const Rows& rows);
const Timed& slowest(const Rows& rows);

}  // namespace warpup::report
