// What the tests that run whole programs share. They run from the top of the checkout.
#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <sstream>
#include <string>
#include <vector>

#include "support/files.hpp"
#include "support/process.hpp"
#include "support/text.hpp"
#include "tests/skip.hpp"

using Words = std::vector<std::string>;
using warpup::cat;
using warpup::Finished;
using warpup::ScratchFolder;

inline bool has_gpu() { return sizeof(WARPUP_NVCC) > 1; }

// One of NVIDIA's tools. The test is skipped without it, or without a GPU.
inline std::string toolkit_program(const std::string& name) {
  if (!has_gpu()) skip("needs a GPU");
  const std::string beside_nvcc = std::filesystem::path(WARPUP_NVCC).replace_filename(name);
  for (const std::string& candidate : {beside_nvcc, name}) {
    if (warpup::run({{candidate, "--version"}}).succeeded()) return candidate;
  }
  skip(name + " is not installed");
}

inline std::string subject() {
  const char* value = std::getenv("WARPUP_SUBJECT");
  return value != nullptr ? value : "";
}

inline std::string program_path(const std::string& name) { return WARPUP_BUILD "/bin/" + name; }

// nvcc's second opinion takes a second or two, so only a test that names an nvcc gets one.
constexpr const char* kWithoutNvcc = "CUDACXX=/no/nvcc";

inline Finished run_program(const std::string& name, Words arguments, Words environment = {}) {
  environment.emplace_back(kWithoutNvcc);
  arguments.insert(arguments.begin(), program_path(name));
  return warpup::run({arguments, environment});
}

// On one line with single spaces, so that wrapping and padding do not matter.
inline std::string flattened(const std::string& text) {
  std::istringstream words(text);
  std::string flat;
  for (std::string word; words >> word;) flat += (flat.empty() ? "" : " ") + word;
  return flat;
}

inline bool says(const Finished& run, const std::string& text) {
  return flattened(run.output).find(flattened(text)) != std::string::npos;
}

struct LessonRun : Finished {
  nlohmann::json json;

  nlohmann::json row(const std::string& name) const {
    for (const auto& candidate : json.at("rows")) {
      if (candidate.at("name") == name) return candidate;
    }
    return {};
  }
};

inline LessonRun run_lesson(const std::string& name, Words arguments = {},
                            const Words& environment = {}) {
  const ScratchFolder scratch;
  arguments.insert(arguments.end(), {"--json", scratch.file("results.json")});
  const Finished finished = run_program(name, arguments, environment);
  return {finished,
          nlohmann::json::parse(warpup::read_file(scratch.file("results.json")).value_or("{}"))};
}

// Runs `warpup check` on source text.
inline Finished check_source(const std::string& source, Words flags = {},
                             const Words& environment = {}, const std::string& name = "my.cu") {
  const ScratchFolder scratch;
  REQUIRE(warpup::write_file(scratch.file(name), source));
  flags.insert(flags.begin(), {"check", scratch.file(name)});
  return run_program("warpup", flags, environment);
}
