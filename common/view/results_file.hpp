// Results for scripts and spreadsheets. docs/reference.md describes the fields, which later
// releases keep.
#pragma once

#include <optional>
#include <string>

#include "common/core/results.hpp"
#include "common/run/options.hpp"
#include "support/output_file.hpp"

namespace warpup {

constexpr int kResultsFormat = 1;

std::string to_json(const Results& results);
std::string to_csv(const Results& results);

// Quoted where needed, and never taken for a formula.
std::string csv_cell(const std::string& text);

// The files of --json and --csv. The constructor throws a Refusal if one cannot be written, so that
// this is found out before minutes of measuring on a rented GPU.
class ResultsFiles {
 public:
  explicit ResultsFiles(const Options& options);

  void write(const Results& results) const;

 private:
  std::optional<OutputFile> json_, csv_;
};

}  // namespace warpup
