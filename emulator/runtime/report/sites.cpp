#include "emulator/runtime/report/sites.hpp"

#include <algorithm>
#include <cstdlib>
#include <deque>
#include <sstream>
#include <unordered_map>

#include "emulator/runtime/memory/program_image.hpp"
#include "support/checkout.hpp"
#include "support/files.hpp"
#include "support/process.hpp"

namespace warpup_emu {
namespace {

struct SiteTable {
  std::deque<Site> sites{1};
  std::unordered_map<uint64_t, Site*> by_hash;
  std::unordered_map<uintptr_t, Location> lines;
};

bool is_library_file(const std::string& file) {
  constexpr const char* kMarks[] = {"/include/c++/",     "/usr/include/",      "/usr/lib/",
                                    "emulator/include/", "/emulator/runtime/", "??"};
  return std::any_of(std::begin(kMarks), std::end(kMarks),
                     [&](const char* mark) { return file.find(mark) != std::string::npos; });
}

void resolve(const std::vector<uintptr_t>& frames) {
  auto& lines = the<SiteTable>().lines;
  std::vector<uintptr_t> unknown;
  warpup::Command command{{"addr2line", "-e", warpup::own_executable()}};
  for (const uintptr_t frame : frames) {
    if (!lines.emplace(frame, Location{}).second) continue;
    std::ostringstream hex;
    hex << std::hex
        << frame - the<ProgramImage>().load_address - 1;  // inside the call, not after it
    command.arguments.push_back(hex.str());
    unknown.push_back(frame);
  }
  if (unknown.empty()) return;
  std::istringstream answers(warpup::run(command).output);
  std::string answer;
  for (size_t i = 0; i < unknown.size() && std::getline(answers, answer);) {
    if (answer.rfind("addr2line: ", 0) == 0) continue;  // a complaint, not an answer
    const size_t colon = answer.rfind(':');
    const int line = std::atoi(answer.c_str() + colon + 1);
    const std::string file = warpup::in_this_checkout(answer.substr(0, colon));
    lines[unknown[i]] = line > 0 && !is_library_file(file)
                            ? Location{warpup::display_path(file), line}
                            : Location{file, 0};
    ++i;
  }
}

}  // namespace

Site& find_or_add_site(uint64_t hash, uintptr_t instruction) {
  constexpr uint32_t kFramesKept = 16;
  const RuntimeLock lock;
  auto& table = the<SiteTable>();
  // Recursion makes ever new chains of calls. When site numbers run short, the instruction alone
  // decides the site.
  const bool crowded = table.sites.size() > (1U << (kSiteBits - 1));
  if (crowded && table.by_hash.count(hash) == 0) hash = instruction;
  Site*& known = table.by_hash[hash];
  if (known != nullptr) return *known;

  known = &table.sites.emplace_back();
  known->id = static_cast<SiteId>(table.sites.size() - 1);
  known->frames.push_back(instruction);
  const CallStack& calls = context.calls();
  for (uint32_t i = 0; i < std::min(calls.depth, kFramesKept); ++i) {
    known->frames.push_back(calls.frames[(calls.depth - i) % CallStack::kCapacity].return_address);
  }
  return *known;
}

Site& site_by_id(SiteId id) {
  const RuntimeLock lock;
  return the<SiteTable>().sites[id];
}

Location locate(SiteId id) {
  const RuntimeLock lock;
  const std::vector<uintptr_t>& frames = site_by_id(id).frames;
  resolve(frames);
  for (const uintptr_t frame : frames) {
    const Location& location = the<SiteTable>().lines[frame];
    if (location.line > 0) return location;
  }
  return {};
}

bool is_in_library(SiteId id) {
  const RuntimeLock lock;
  const std::vector<uintptr_t>& frames = site_by_id(id).frames;
  resolve(frames);
  return the<SiteTable>().lines[frames.front()].line == 0;
}

bool passes_through(SiteId id, const char* folder) {
  const RuntimeLock lock;
  const std::vector<uintptr_t>& frames = site_by_id(id).frames;
  resolve(frames);
  return std::any_of(frames.begin(), frames.end(), [&](uintptr_t frame) {
    const Location& location = the<SiteTable>().lines[frame];
    return location.line == 0 && location.file.find(folder) != std::string::npos;
  });
}

Location locate_caller(SiteId id) {
  const std::vector<uintptr_t>& frames = site_by_id(id).frames;
  resolve(frames);
  auto& lines = the<SiteTable>().lines;
  const auto own = std::find_if(frames.begin(), frames.end(),
                                [&](uintptr_t frame) { return lines[frame].line > 0; });
  if (frames.end() - own < 2) return {};
  const Location &inner = lines[own[0]], &outer = lines[own[1]];
  return outer.file == inner.file && outer.line != inner.line ? outer : Location{};
}

}  // namespace warpup_emu
