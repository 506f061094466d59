// The `warpup` command.

#include <CLI/CLI.hpp>
#include <cstdio>
#include <exception>

#include "common/program.hpp"
#include "tools/check.hpp"

int main(int argc, char** argv) try {
  warpup::CheckRequest request;
  CLI::App app("warpup: a CUDA workshop kit");
  app.require_subcommand(1);
  CLI::App* check = app.add_subcommand(
      "check", "Run a single-file CUDA program on the emulator, and report its faults");
  check->add_option("file", request.file, "The .cu file")->required();
  check->add_option("arguments", request.arguments,
                    "For the program; put -- before any that starts with -");
  check->add_option("-I", request.include_folders, "Look for headers here too")
      ->allow_extra_args(false);
  check->add_option("-D", request.definitions, "Define a macro")->allow_extra_args(false);
  check->add_option("--std", request.standard, "c++17 (the default) or c++20")
      ->check(CLI::IsMember({"c++17", "c++20"}));
  check->add_flag("--counters", request.shows_counters,
                  "Show threads, copies, sectors and bank conflicts");
  check->add_option("-o,--output", request.kept_program,
                    "Build the checked program as this file, and do not run it");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? warpup::kPassed : warpup::kBadUsage;
  }
  return warpup::check_file(request);
} catch (const warpup::Refusal& refusal) {
  std::fprintf(stderr, "error: %s\n", refusal.what());
  return refusal.code;
} catch (const std::exception& error) {
  std::fprintf(stderr, "error: %s\n", error.what());
  return warpup::kCannotRun;
}
