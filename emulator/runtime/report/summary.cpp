#include "emulator/runtime/report/summary.hpp"

#include <algorithm>
#include <cstdio>

#include "emulator/runtime/launch/repeats.hpp"
#include "emulator/runtime/launch/traffic.hpp"
#include "emulator/runtime/report/report.hpp"

namespace warpup_emu {
namespace {

struct KernelTotals {
  std::string name;
  uint64_t launches = 0, threads = 0, worked = 0, requests = 0, sectors = 0, conflicts = 0;
};

void print_counters(const Counters& counters) {
  std::vector<KernelTotals> kernels;
  uint64_t migrated = 0;
  for (const LaunchCounts& launch : counters.launches) {
    auto totals = std::find_if(kernels.begin(), kernels.end(), [&](const KernelTotals& known) {
      return known.name == launch.kernel;
    });
    if (totals == kernels.end()) totals = kernels.insert(totals, {launch.kernel});
    ++totals->launches;
    totals->threads += launch.blocks * launch.threads_per_block;
    totals->worked += launch.threads_that_worked;
    totals->requests += launch.global_requests;
    totals->sectors += launch.sectors;
    totals->conflicts += launch.bank_conflicts;
    migrated += launch.pages_migrated;
  }
  std::fprintf(stderr, "%-26s %9s %13s %13s %16s %15s\n", "kernel", "launches", "threads",
               "that worked", "sectors/request", "bank conflicts");
  for (const KernelTotals& kernel : kernels) {
    std::fprintf(stderr, "%-26s %9s %13s %13s %16.2f %15s\n", kernel.name.c_str(),
                 with_commas(kernel.launches).c_str(), with_commas(kernel.threads).c_str(),
                 with_commas(kernel.worked).c_str(),
                 static_cast<double>(kernel.sectors) /
                     static_cast<double>(std::max<uint64_t>(kernel.requests, 1)),
                 with_commas(kernel.conflicts).c_str());
  }
  std::fputs(cat("copied: ", counted(counters.bytes_to_device, "byte"), " to the GPU, ",
                 with_commas(counters.bytes_to_host), " back\n")
                 .c_str(),
             stderr);
  if (migrated + counters.pages_migrated_to_host + counters.pages_prefetched == 0) return;
  std::fputs(cat("managed pages: ", with_commas(migrated), " migrated inside kernels, ",
                 with_commas(counters.pages_migrated_to_host), " back to the host, ",
                 with_commas(counters.pages_prefetched), " prefetched\n")
                 .c_str(),
             stderr);
}

std::string describe_shortcuts(uint64_t launches) {
  const auto [repeats, bounds_only, has_stopped_early] = the<Shortcuts>();
  if (has_stopped_early)
    return "; the check stopped there, because the rest takes long (--full checks everything)";
  if (repeats + bounds_only == 0) return "";
  const auto were = [](uint64_t count) {
    return with_commas(count) + (count == 1 ? " was" : " were");
  };
  std::string text = cat("; ", were(launches - repeats - bounds_only), " checked in full");
  if (repeats != 0)
    text += cat(bounds_only != 0 ? ", " : ", and ", with_commas(repeats),
                " repeated one of those with the same data");
  if (bounds_only != 0) text += cat(", and ", were(bounds_only), " checked for bounds only");
  return text + " (--full checks everything)";
}

}  // namespace

void print_summary(int exit_status) {
  const auto& reported = the<ReportState>();
  const auto& counters = the<Counters>();
  if (counts_traffic) print_counters(counters);
  if (the<ClocksRead>().on_host)
    std::fputs(
        "warpup: the host's clock timed the emulator and not a GPU, so the times that this program "
        "printed mean nothing\n",
        stderr);
  else if (the<ClocksRead>().on_gpu)
    std::fputs(
        "warpup: the emulator has no clock, so the times that this program printed mean nothing\n",
        stderr);
  std::string line =
      cat("warpup: ", reported.errors == 0 ? "no faults" : counted(reported.errors, "fault"));
  if (reported.warnings > 0) line += cat(" and ", counted(reported.warnings, "warning"));
  line += cat(" in ", counted(counters.launches.size(), "launch"));
  if (exit_status != 0 && reported.errors == 0)
    line += cat(", but the program itself failed with exit code ", exit_status);
  line += describe_shortcuts(counters.launches.size());
  std::fprintf(stderr, "%s\n", line.c_str());
}

}  // namespace warpup_emu
