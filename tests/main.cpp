#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include "tests/skip.hpp"

namespace {

bool has_skipped = false;

}  // namespace

// doctest cannot skip a case that has begun. So the case is told to expect one failure, which then
// ends it. If a check has failed before, that makes two, and the case fails as it should.
void skip(const std::string& reason) {
  std::printf("skipped: %s\n", reason.c_str());
  has_skipped = true;
  const_cast<doctest::detail::TestCase*>(doctest::getContextOptions()->currentTest)
      ->m_expected_failures = 1;
  FAIL("this case is skipped");
  std::abort();
}

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  if (std::getenv("WARPUP_TEST_IS_SLOW") != nullptr && std::getenv("WARPUP_SLOW") == nullptr) {
    std::puts("skipped: it is slow, and `WARPUP_SLOW=1 make test` runs it");
    return kSkipped;
  }
  const int status = doctest::Context(argc, argv).run();
  return status == 0 && has_skipped ? kSkipped : status;
}
