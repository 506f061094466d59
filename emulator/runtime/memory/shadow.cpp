#include "emulator/runtime/memory/shadow.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "emulator/runtime/report/report.hpp"

namespace warpup_emu {
namespace {

constexpr size_t kSmallestMapping = size_t{128} << 10;

}  // namespace

void LazyPages::reserve() const {
  if (bytes_ < kSmallestMapping) {
    data_ = std::calloc(bytes_ + 1, 1);
  } else {
    data_ = mmap(nullptr, bytes_, PROT_READ | PROT_WRITE,
                 MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (data_ != MAP_FAILED) madvise(data_, bytes_, MADV_HUGEPAGE);
  }
  if (data_ == nullptr || data_ == MAP_FAILED) {
    report_and_exit({"unsupported", 0,
                     "this machine has too little memory to check buffers this large",
                     "check the program at a smaller size"});
  }
}

LazyPages& LazyPages::operator=(LazyPages&& other) noexcept {
  std::swap(data_, other.data_);
  std::swap(bytes_, other.bytes_);
  return *this;
}

LazyPages::~LazyPages() {
  if (bytes_ < kSmallestMapping) {
    std::free(data_);
  } else if (data_ != nullptr) {
    munmap(data_, bytes_);
  }
}

Shadow::Shadow(size_t bytes)
    : bytes_((bytes + 3) / 4 * 4),
      writes_(bytes_ / 4 * sizeof(Stamp)),
      latest_(bytes_ / 4 * sizeof(Stamp)),
      distant_(bytes_ / 4 * sizeof(Stamp)),
      written_(bytes_) {}

void Shadow::split_into_bytes() {
  for (const auto& [array, used] :
       {std::pair{&writes_, has_writes}, {&latest_, has_latest}, {&distant_, has_distant}}) {
    LazyPages finer(bytes_ * sizeof(Stamp));
    for (size_t word = 0; used && word < bytes_ / 4; ++word) {
      const Stamp& stamp = array->as<Stamp>()[word];
      if (stamp.serial != 0) std::fill_n(finer.as<Stamp>() + word * 4, 4, stamp);
    }
    *array = std::move(finer);
  }
  shift_ = 0;
}

}  // namespace warpup_emu
