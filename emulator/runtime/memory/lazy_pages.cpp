#include "emulator/runtime/memory/lazy_pages.hpp"

#include <sys/mman.h>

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

}  // namespace warpup_emu
