#include "common/checking.hpp"

#include <doctest/doctest.h>

#include "common/add.hpp"
#include "common/messages.hpp"

using namespace warpup;

namespace {

Finished sent(const std::vector<Message>& messages) {
  Finished checker;
  for (const Message& message : messages) checker.output += encode(message);
  return checker;
}

}  // namespace

TEST_SUITE("checking") {
  TEST_CASE("messages survive what the checked code prints between them") {
    const Decoded decoded = decode("hello " + encode({"step", "two\nlines", ""}) + "world" +
                                   encode({"cut", "off"}).substr(0, 6));
    CHECK(decoded.messages == std::vector<Message>{{"step", "two\nlines", ""}});
    CHECK(decoded.other_output == "hello world");
  }

  TEST_CASE("only a checker that reaches its end can pass a row") {
    const Row row = gpu_add("row", {});
    const Message right = {"outcome", "0", "", "5"};
    CHECK(read_check(row, sent({right})).verdict == Verdict::passed);
    CHECK(read_check(row, sent({})).verdict == Verdict::wrong);
    CHECK(read_check(row, sent({{"report", "1", "race", "f", "1", "", ""}, right})).verdict ==
          Verdict::wrong);
    CHECK(read_check(row, sent({{"report", "0", "leak", "f", "1", "", ""}, right})).verdict ==
          Verdict::passed);
    CHECK(read_check(row, sent({{"report", "1", "unsupported", "f", "1", "", ""}})).verdict ==
          Verdict::todo);
  }

  TEST_CASE("an optional goal and a demonstration leave the verdict alone") {
    const std::vector<Message> unmet = {{"goal", "0", ""}, {"outcome", "0", "", "5"}};
    const Goal goal{"goal", {}};
    CHECK(read_check(gpu_add("row", {}).goal(goal), sent(unmet)).verdict == Verdict::todo);
    CHECK(read_check(gpu_add("row", {}).goal(goal.optional()), sent(unmet)).verdict ==
          Verdict::passed);
    CHECK(read_check(gpu_add("row", {}).demonstrates("race"),
                     sent({{"report", "1", "race", "f", "1", "", ""}}))
              .verdict == Verdict::passed);
  }
}
