#include "common/run/on_emulator/map.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "common/view/screen.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

using warpup_emu::Touch;
using warpup_emu::Trace;
using Toucher = std::pair<uint32_t, uint32_t>;  // block and thread
using Element = std::set<Toucher>;

constexpr size_t kElementsInALine = 32;

// "0-31", or for numbers with gaps "0, 4 ... 124".
std::string describe_numbers(const std::set<uint32_t>& numbers) {
  const uint32_t first = *numbers.begin(), last = *numbers.rbegin();
  if (numbers.size() == 1) return cat(first);
  if (last - first + 1 == numbers.size()) return cat(first, "-", last);
  return cat(first, ", ", *std::next(numbers.begin()),
             numbers.size() == 2 ? "" : cat(numbers.size() == 3 ? ", " : " ... ", last));
}

std::string listed(const char* noun, const std::set<uint32_t>& numbers) {
  return cat(noun, numbers.size() == 1 ? " " : "s ", describe_numbers(numbers));
}

// Whose last digit an element shows. With one block, the block's would say nothing.
enum class Digit { of_block, of_thread };

// The digit, on the block's own color. Neighboring threads alternate between two shades.
std::string draw_element(const Element& element, Digit digit) {
  constexpr std::array<std::array<int, 2>, 6> kShades = {
      {{75, 117}, {78, 121}, {220, 228}, {177, 219}, {44, 87}, {209, 216}}};
  if (element.empty()) return paint(color::kRed, ".");
  if (element.size() > 1) return paint("1;97;41", "#");
  const auto [block, thread] = *element.begin();
  return paint(cat("30;48;5;", kShades[block % kShades.size()][thread % 2]),
               cat((digit == Digit::of_block ? block : thread) % 10));
}

std::string draw_line(const std::vector<Element>& elements, size_t first, Digit digit) {
  std::string cells;
  std::set<uint32_t> blocks, threads;
  const size_t end = std::min(first + kElementsInALine, elements.size());
  for (size_t i = first; i < end; ++i) {
    cells += draw_element(elements[i], digit);
    for (const auto& [block, thread] : elements[i]) {
      blocks.insert(block);
      threads.insert(thread);
    }
  }
  const std::string who = blocks.empty()
                              ? paint(color::kRed, "nobody")
                              : cat(listed("block", blocks), ", ", listed("thread", threads));
  return cat(pad_left(cat(first), 8), "  ", pad_right(cells, kElementsInALine), "  ", who);
}

// For each element of the buffer, who wrote it or who read it, among the touches that `counts`.
template <class Filter>
std::vector<Element> elements_of(const Trace& trace, uint32_t buffer, Filter counts) {
  const size_t size = trace.buffers[buffer].element_size;
  std::vector<Element> elements(trace.buffers[buffer].bytes / size);
  for (const Touch& touch : trace.touches) {
    if (touch.buffer != buffer || !counts(touch)) continue;
    for (size_t i = touch.offset / size;
         i < elements.size() && i * size < touch.offset + touch.bytes; ++i)
      elements[i].emplace(touch.block, touch.thread);
  }
  return elements;
}

void print_buffer(const std::string& names, std::vector<Element> elements, bool writes, uint64_t n,
                  Digit digit) {
  // Scratch space is meant to have room to spare.
  const bool is_scratch = elements.size() != n;
  while (is_scratch && !elements.empty() && elements.back().empty()) elements.pop_back();
  const auto gaps = std::count_if(elements.begin(), elements.end(),
                                  [](const Element& element) { return element.empty(); });
  const auto overlaps = std::count_if(elements.begin(), elements.end(),
                                      [](const Element& element) { return element.size() > 1; });
  print_line(cat("\n  Who ", writes ? "writes " : "reads ", paint(color::kBold, names)));
  for (size_t first = 0; first < elements.size(); first += kElementsInALine)
    print_line(draw_line(elements, first, digit));
  const std::string indent = repeat(" ", 10);
  if (gaps > 0)
    print_line(indent + paint(color::kRed, cat(". marks ", counted(gaps, "element"),
                                               " that no thread ", writes ? "writes" : "reads")));
  if (overlaps > 0)
    print_line(indent +
               paint(color::kRed, cat("# marks ", counted(overlaps, "element"),
                                      " that several threads ", writes ? "write" : "read")));
  if (gaps + overlaps == 0)
    print_line(indent + paint(color::kGreen, "each element has exactly one owner, with no gap"));
}

void print_global_buffers(const Trace& trace, uint32_t launch, uint64_t n, Digit digit) {
  struct Picture {
    std::string names;
    std::vector<Element> elements;
    bool writes;
  };
  std::vector<Picture> pictures;
  for (const bool writes : {true, false}) {
    for (uint32_t buffer = 0; buffer < trace.buffers.size(); ++buffer) {
      if (trace.buffers[buffer].shared) continue;
      auto elements = elements_of(trace, buffer, [&](const Touch& touch) {
        return touch.launch == launch && touch.writes == writes;
      });
      if (std::all_of(elements.begin(), elements.end(),
                      [](const Element& element) { return element.empty(); }))
        continue;
      const std::string& name = trace.buffers[buffer].name;
      const auto same = std::find_if(pictures.begin(), pictures.end(), [&](const Picture& other) {
        return other.elements == elements;
      });
      if (same == pictures.end()) {
        pictures.push_back({name, std::move(elements), writes});
      } else {
        same->names +=
            cat(same->writes == writes || same->names.find(" reads ") != std::string::npos
                    ? " and "
                    : ", and reads ",
                name);
      }
    }
  }
  // Inputs before outputs, as the data flows.
  std::stable_partition(pictures.begin(), pictures.end(),
                        [](const Picture& picture) { return !picture.writes; });
  for (const Picture& picture : pictures)
    print_buffer(picture.names, picture.elements, picture.writes, n, digit);
}

// A line for each stretch between two barriers of the first block.
void print_shared_array(const Trace& trace, uint32_t launch, uint32_t buffer) {
  constexpr size_t kColumns = 64;
  const auto is_drawn = [&](const Touch& touch) {
    return touch.launch == launch && touch.block == 0 && touch.buffer == buffer;
  };
  std::map<uint32_t, std::set<uint32_t>> threads_by_step;
  for (const Touch& touch : trace.touches) {
    if (is_drawn(touch)) threads_by_step[touch.step].insert(touch.thread);
  }
  if (threads_by_step.empty()) return;
  const size_t count = trace.buffers[buffer].bytes / trace.buffers[buffer].element_size;
  const size_t per_column = (count + kColumns - 1) / kColumns;
  print_line(cat("\n  Shared array ", paint(color::kBold, trace.buffers[buffer].name),
                 " in block 0, from barrier to barrier"));
  for (const auto& entry : threads_by_step) {
    const auto in_step = [&](bool writes) {
      return elements_of(trace, buffer, [&](const Touch& touch) {
        return is_drawn(touch) && touch.step == entry.first && touch.writes == writes;
      });
    };
    const std::vector<Element> written = in_step(true), read = in_step(false);
    std::string cells;
    for (size_t first = 0; first < count; first += per_column) {
      int most = 0;  // 1 read, 2 written, 3 written while another thread uses it
      for (size_t i = first; i < std::min(first + per_column, count); ++i) {
        Element everyone = written[i];
        everyone.insert(read[i].begin(), read[i].end());
        most = std::max(most, written[i].empty()    ? static_cast<int>(!read[i].empty())
                              : everyone.size() > 1 ? 3
                                                    : 2);
      }
      cells += most == 0   ? paint(color::kDim, ".")
               : most == 1 ? paint("30;48;5;117", "r")
               : most == 2 ? paint("30;48;5;78", "W")
                           : paint("1;97;41", "#");
    }
    print_line(cat(pad_left(cat("step ", entry.first), 9), " ", cells, "  ",
                   listed("thread", entry.second)));
  }
  print_line(
      paint(color::kDim,
            cat(repeat(" ", 10), "W written, r only read, # written while another thread uses it; ",
                counted(per_column, "element"), " a column")));
}

}  // namespace

void print_map(const Trace& trace, const std::vector<warpup_emu::LaunchCounts>& launches,
               uint64_t n) {
  print_line(wrap("", cat(paint(color::kBold,
                                cat("Your kernel on the emulator, for n = ", with_commas(n), ".")),
                          " Each character is an element, and shows the last digit of the block "
                          "that touched it; or, in a launch of one block, of the thread.")));
  if (launches.empty()) print_line("\nNo kernel ran, so there is nothing to draw yet.");
  constexpr size_t kMostLaunches = 3;
  for (uint32_t launch = 0; launch < std::min(launches.size(), kMostLaunches); ++launch) {
    const auto& counts = launches[launch];
    print_line(cat("\n",
                   paint(color::kBold, cat(counts.kernel, "<<<", counts.blocks, ", ",
                                           counts.threads_per_block, ">>>")),
                   ": ", with_commas(counts.threads_that_worked), " of its ",
                   counted(counts.blocks * counts.threads_per_block, "thread"), " had work"));
    print_global_buffers(trace, launch, n, counts.blocks == 1 ? Digit::of_thread : Digit::of_block);
    for (uint32_t buffer = 0; buffer < trace.buffers.size(); ++buffer) {
      if (trace.buffers[buffer].shared) print_shared_array(trace, launch, buffer);
    }
  }
  if (launches.size() > kMostLaunches)
    print_line(cat("\nAnd ", counted(launches.size() - kMostLaunches, "more launch"), "."));
}

}  // namespace warpup
