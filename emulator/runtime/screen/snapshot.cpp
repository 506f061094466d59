#include "emulator/runtime/screen/snapshot.hpp"

#include <algorithm>
#include <cstring>
#include <thread>

namespace warpup_emu {
namespace {

std::string packed(const void* start, size_t size) {
  constexpr size_t kPeriod = 8;
  const auto* bytes = static_cast<const char*>(start);
  const bool repeats = size > kPeriod && std::memcmp(bytes, bytes + kPeriod, size - kPeriod) == 0;
  return {bytes, repeats ? kPeriod : size};
}

void unpack(const std::string& saved, void* start, size_t size) {
  for (size_t at = 0; at < size; at += saved.size())
    std::memcpy(static_cast<char*>(start) + at, saved.data(), std::min(saved.size(), size - at));
}

size_t bytes_in_page(const Region& region, size_t offset) {
  return std::min(kMarkedPageBytes, region.size - offset);
}

}  // namespace

void Snapshot::save_page(Region& region, size_t page, uint32_t screen) {
  uint32_t* state = region.marks->saved_pages.as<uint32_t>() + page;
  const uint32_t saved = saved_state(screen), being_saved = saved - 1;
  uint32_t seen = __atomic_load_n(state, __ATOMIC_ACQUIRE);
  if (seen >= being_saved || !__atomic_compare_exchange_n(state, &seen, being_saved, false,
                                                          __ATOMIC_ACQUIRE, __ATOMIC_ACQUIRE)) {
    while (__atomic_load_n(state, __ATOMIC_ACQUIRE) != saved) std::this_thread::yield();
    return;
  }
  const size_t offset = page * kMarkedPageBytes, bytes = bytes_in_page(region, offset);
  pages_.push_back({&region, offset, packed(bytes_at(region.base() + offset), bytes),
                    region.written.has_all()
                        ? ""
                        : packed(region.written.words() + offset / 4, (bytes + 3) / 4)});
  __atomic_store_n(state, saved, __ATOMIC_RELEASE);
}

void Snapshot::take_over(Snapshot& other) {
  std::move(other.pages_.begin(), other.pages_.end(), std::back_inserter(pages_));
  other.pages_.clear();
}

void Snapshot::restore() const {
  for (const Page& page : pages_) {
    const size_t bytes = bytes_in_page(*page.region, page.offset);
    unpack(page.data, bytes_at(page.region->base() + page.offset), bytes);
    if (!page.written_words.empty())
      unpack(page.written_words, page.region->written.words() + page.offset / 4, (bytes + 3) / 4);
  }
}

}  // namespace warpup_emu
