#include "emulator/runtime/checks/unset_values.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "emulator/runtime/hooks/access.hpp"
#include "emulator/runtime/hooks/host_heap.hpp"
#include "emulator/runtime/report/describe.hpp"

namespace warpup_emu {
namespace {

// Where an unset value began.
struct Origin {
  enum class Kind { unknown, local, heap, gpu } kind = Kind::unknown;
  SiteId site = 0;
  const char* name = "";           // of a local variable
  const Region* buffer = nullptr;  // on the GPU
  Range download{};                // where the buffer, or a part of it, was last copied to
  size_t first_offset = 0;         // of that part
};

// Most marks are places in `UnsetValues::origins`.
constexpr UnsetMark kNoMark = 0;
constexpr UnsetMark kIsWritten = 1;  // a write left the word looking unset
constexpr UnsetMark kFromHeap = 2;   // the block that holds the word knows the site
constexpr UnsetMark kFromAnywhere = 3;

struct UnsetValues {
  std::unordered_map<uintptr_t, LazyPages> marks;  // by the megabyte
  std::vector<Origin> origins{kFromAnywhere + 1};
  std::unordered_map<uintptr_t, UnsetMark> by_key;
  // When a struct is copied whole, its marks are not copied with it. From then on, an unset word
  // with no mark is taken to come from the last such copy.
  UnsetMark last_copied_whole = kNoMark;
  std::map<uintptr_t, UnsetMark> lone_bytes;
};

constexpr uintptr_t kMarkedSpan = uintptr_t{1} << 20;

[[gnu::noinline]] UnsetMark* marks_of_span(uintptr_t number) {
  const RuntimeLock lock;
  return the<UnsetValues>()
      .marks.try_emplace(number, kMarkedSpan / 4)
      .first->second.as<UnsetMark>();
}

[[gnu::always_inline]] inline UnsetMark& mark_at(uintptr_t address) {
  struct Recent {
    uintptr_t number;
    UnsetMark* marks;
  };
  static thread_local std::array<Recent, 1021> recent{};
  const uintptr_t number = address / kMarkedSpan;
  Recent& entry = recent[number % recent.size()];
  if (entry.number != number || entry.marks == nullptr) entry = {number, marks_of_span(number)};
  return entry.marks[address % kMarkedSpan / 4];
}

UnsetMark mark_for(uintptr_t key, const Origin& origin) {
  const RuntimeLock lock;
  auto& values = the<UnsetValues>();
  const auto [entry, is_new] = values.by_key.try_emplace(key, kFromAnywhere);
  if (is_new && values.origins.size() <= UINT8_MAX) {
    entry->second = static_cast<UnsetMark>(values.origins.size());
    values.origins.emplace_back();
  }
  if (entry->second != kFromAnywhere) values.origins[entry->second] = origin;
  return entry->second;
}

// The mark of a word that looks unset, or kNoMark if it has been set after all.
UnsetMark origin_of_word(uintptr_t word) {
  const UnsetMark mark = mark_at(word);
  if (mark == kIsWritten) return kNoMark;
  if (mark == kNoMark) return the<UnsetValues>().last_copied_whole;
  if (mark != kFromHeap) return mark;
  const RuntimeLock lock;
  const SiteId site = heap_site_at(word);
  return site != 0 ? mark_for(site, {Origin::Kind::heap, site}) : kFromAnywhere;
}

void mark_words(Range range, UnsetMark mark) {
  const uintptr_t end = range.end() / 4 * 4;
  for (uintptr_t word = (range.begin + 3) / 4 * 4; word < end;) {
    const size_t count = (std::min(end, (word / kMarkedSpan + 1) * kMarkedSpan) - word) / 4;
    std::fill_n(reinterpret_cast<uint32_t*>(bytes_at(word)), count, kUnsetWord);
    std::fill_n(&mark_at(word), count, mark);
    word += 4 * count;
  }
}

Fault unset_value_fault(SiteId site, UnsetMark mark, Range read) {
  const Origin& origin = the<UnsetValues>().origins[mark];
  const std::string who = current_actor();
  switch (origin.kind) {
    case Origin::Kind::local:
      return {"uninitialized",
              site,
              cat(who, " reads a value from `", origin.name, "` that nothing has set"),
              "a local variable starts as garbage; give it a value where it is declared, as in "
              "`float total = 0;` or `float sums[4] = {};`",
              {{origin.site, cat("`", origin.name, "` is declared here")}}};
    case Origin::Kind::heap:
      return {"uninitialized",
              site,
              who + " reads a value that nothing has set, from memory that malloc or new gave",
              "memory from malloc or new starts as garbage; fill every element before you use it "
              "or copy it to the GPU",
              {{origin.site, "the memory was allocated here"}}};
    case Origin::Kind::gpu: {
      const size_t offset = origin.first_offset + (read.begin - origin.download.begin);
      const std::string place = origin.download.contains(read.begin)
                                    ? describe_place(*origin.buffer, static_cast<long long>(offset),
                                                     std::min(read.size, sizeof(double)))
                                    : "a part of " + describe_region(*origin.buffer);
      return {"uninitialized", site,
              cat(who, " uses a value that nothing has written: it comes from ", place),
              origin.buffer->space == Space::device
                  ? "check that the kernel writes every element that is used: round the number of "
                    "blocks up, and read back no more than it wrote; or fill the buffer first"
                  : "new memory holds garbage; write every element before it is read",
              region_notes(*origin.buffer)};
    }
    default:
      return {"uninitialized", site, who + " reads a value that nothing has set",
              "local variables and new memory start as garbage; give each a value first"};
  }
}

void read_unset_value(Range range, bool is_all_unset, UnsetMark mark, uintptr_t caller) {
  const RuntimeLock lock;
  const Site& site = site_at(caller);
  if (context.gpu_thread != nullptr) {
    if (!running->findings.has_unset_read(site.id))
      running->findings.add_unset_read(unset_value_fault(site.id, mark, range));
    running->unset_reads.add(*running, site, range, is_all_unset);
    return;
  }
  if (the<ReportState>().errors == 0)
    begin_unset_read(unset_value_fault(site.id, mark, range), range, mark);
}

void forget_lone_bytes(Range range) {
  if (!has_unset_bytes) return;
  const RuntimeLock lock;
  auto& bytes = the<UnsetValues>().lone_bytes;
  bytes.erase(bytes.lower_bound(range.begin), bytes.lower_bound(range.end()));
  has_unset_bytes = !bytes.empty();
}

void read_lone_byte(Range range, uintptr_t caller) {
  const RuntimeLock lock;
  const auto& bytes = the<UnsetValues>().lone_bytes;
  const auto found = bytes.find(range.begin);
  if (found != bytes.end() && *bytes_at(range.begin) == std::byte{kUnsetByte})
    read_unset_value(range, true, found->second, caller);
}

}  // namespace

void mark_unset_local(Range range, const char* name, uintptr_t caller) {
  struct Declared {
    SiteId site;
    UnsetMark mark;
  };
  static thread_local std::array<Declared, 256> recent{};
  const SiteId site = site_at(caller).id;
  Declared& entry = recent[site % recent.size()];
  if (entry.site != site) entry = {site, mark_for(caller, {Origin::Kind::local, site, name})};
  mark_words(range, entry.mark);
}

void forget_unset_word(uintptr_t address) { mark_at(address) = kNoMark; }

void mark_unset_copy(uintptr_t word, UnsetMark mark) { mark_at(word) = mark; }

bool is_marked_as_unset(uintptr_t word) { return mark_at(word) > kIsWritten; }

void mark_unset_block(Range range) {
  // Filling a block takes up its memory, and a block this large could not go to the GPU anyway.
  if (is_bounds_only || range.size > memory_limit()) return;
  ask_for_huge_pages(range);
  mark_words(range, kFromHeap);
}

void mark_unwritten_words(uintptr_t to, const Region& from, size_t offset, size_t bytes) {
  const auto next_unwritten = [&](size_t at) {
    return from.written.find(false, offset + at, offset + bytes) - offset;
  };
  if (next_unwritten(0) == bytes) return;
  const UnsetMark mark =
      mark_for(address_of(&from), {Origin::Kind::gpu, 0, "", &from, {to, bytes}, offset});
  constexpr size_t kMostLoneBytes = 100'000;
  auto& lone_bytes = the<UnsetValues>().lone_bytes;
  for (size_t at = next_unwritten(0); at < bytes; at = next_unwritten(at + 1)) {
    if ((to + at) % 4 == 0 && at + 4 <= bytes && is_unset(from, offset + at, 4)) {
      mark_words({to + at, 4}, mark);
      at += 3;
    } else if (!arena.contains(to) && lone_bytes.size() < kMostLoneBytes &&
               is_unset(from, offset + at, 1)) {
      lone_bytes[to + at] = mark;
      has_unset_bytes = true;
    }
  }
}

void copy_unset_marks(uintptr_t to, uintptr_t from, size_t bytes) {
  forget_lone_bytes({to, bytes});
  if (is_bounds_only || to % 4 != from % 4) return;
  UnsetMark last_mark = kNoMark, origin = kNoMark;
  for (size_t at = -to % 4; at + 4 <= bytes; at += 4) {
    if (!holds_unset_word(to + at)) continue;
    const UnsetMark mark = mark_at(from + at);
    if (origin == kNoMark || mark != last_mark) origin = origin_of_word(from + at);
    last_mark = mark;
    mark_at(to + at) = origin != kNoMark ? origin : kIsWritten;
  }
}

void check_for_unset_results(Range range, uintptr_t caller) {
  if (is_bounds_only || context.gpu_thread != nullptr) return;
  const RuntimeLock lock;
  for (uintptr_t word = (range.begin + 3) / 4 * 4; word + 4 <= range.end(); word += 4) {
    const UnsetMark mark = holds_unset_word(word) ? mark_at(word) : kNoMark;
    // Unset words from elsewhere are often padding, or the unused end of a string.
    if (the<UnsetValues>().origins[mark].kind == Origin::Kind::gpu)
      return report_unset_on_host(unset_value_fault(site_at(caller).id, mark, {word, 4}));
  }
}

void access_unset_words(Range range, Access access, uintptr_t caller) {
  const bool is_on_gpu = context.gpu_thread != nullptr;
  // On the host, an atomic operation may be a plain store.
  const bool reads = is_read(access) || (is_atomic(access) && is_on_gpu);
  if (!is_read(access)) forget_lone_bytes(range);
  if (has_unset_bytes && reads && range.size < 4 && !is_on_gpu) read_lone_byte(range, caller);
  UnsetMark mark = kNoMark;
  bool is_all_unset = true;
  for (uintptr_t word = range.begin / 4 * 4; word < range.end(); word += 4) {
    if (!holds_unset_word(word)) {
      is_all_unset = false;
      continue;
    }
    if (reads && mark == kNoMark) mark = origin_of_word(word);
    if (!is_read(access)) mark_at(word) = range.size < 4 ? kIsWritten : kNoMark;
  }
  if (mark == kNoMark) return;
  need_full_checks();
  const bool is_one_value = is_all_unset && (is_on_gpu || range.size <= sizeof(uint64_t));
  if (!is_one_value) the<UnsetValues>().last_copied_whole = mark;
  if (is_one_value || is_on_gpu) read_unset_value(range, is_all_unset, mark, caller);
}

}  // namespace warpup_emu
