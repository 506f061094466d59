// The loop's logic, with seeded property tests.

#include <random>
#include <sstream>

#include "common/view/screen.hpp"
#include "kit.hpp"
#include "tools/loop/content.hpp"
#include "tools/loop/display.hpp"
#include "tools/loop/hints.hpp"
#include "tools/loop/saves.hpp"
#include "tools/loop/terminal.hpp"
#include "tools/suggestion.hpp"

namespace {

namespace loop = warpup::loop;
using Condition = loop::Progress::Condition;

loop::Progress random_progress(std::mt19937& random) {
  loop::Progress progress;
  for (size_t steps = random() % 40; steps > 0; --steps) {
    const std::string lesson = cat("0", random() % 4, "-name");
    const size_t kind = random() % 6;
    if (kind < 3) {
      progress.set_verdict(lesson, loop::fingerprint(cat(random() % 9)),
                           Words{"passed", "todo", "wrong"}[kind]);
    }
    if (kind == 3) progress.set_hints_seen(lesson, random() % 4);
    if (kind == 4) progress.set_solved(lesson, random() % 2 == 0);
    if (kind == 5) progress.set_current(lesson);
  }
  return progress;
}

int saves_in(loop::SaveWatcher& watcher, int looks) {
  int saves = 0;
  for (int look = 0; look < looks; ++look) saves += watcher.was_saved() ? 1 : 0;
  return saves;
}

}  // namespace

TEST_SUITE("units") {
  TEST_CASE("a fingerprint is FNV-1a, and sees every change but one of line endings or a BOM") {
    CHECK(loop::fingerprint("") == "cbf29ce484222325");
    CHECK(loop::fingerprint("a\n") == "089bdc07b544e7b2");
    std::mt19937 random(1);
    for (int round = 0; round < 500; ++round) {
      std::string plain, windows = "\xEF\xBB\xBF";
      for (size_t length = 1 + random() % 80; length > 0; --length) {
        plain += "ab \t\n;"[random() % 6];
        windows += plain.back() == '\n' ? "\r\n" : plain.substr(plain.size() - 1);
      }
      CHECK(loop::fingerprint(plain) == loop::fingerprint(windows));
      plain[random() % plain.size()] = 'x';
      CHECK(loop::fingerprint(plain) != loop::fingerprint(windows));
    }
  }

  TEST_CASE("progress reads back as it was written, and any cut is noticed") {
    std::mt19937 random(2);
    for (int round = 0; round < 300; ++round) {
      const std::string text = random_progress(random).text();
      loop::Progress whole;
      CHECK(whole.parse(text) == Condition::whole);
      CHECK(whole.text() == text);
      CHECK(loop::Progress().parse(text.substr(0, random() % (text.size() - 1))) ==
            Condition::damaged);
    }
  }

  TEST_CASE("whatever the damage, what is salvaged can be written and read again") {
    std::mt19937 random(3);
    for (int round = 0; round < 1000; ++round) {
      std::string text = random_progress(random).text();
      for (int hit = 0; hit < 5; ++hit) text[random() % text.size()] = static_cast<char>(random());
      loop::Progress salvaged;
      salvaged.parse(text);
      CHECK(loop::Progress().parse(salvaged.text()) == Condition::whole);
    }
  }

  TEST_CASE("two machines agree, whichever merges the other") {
    std::mt19937 random(4);
    for (int round = 0; round < 300; ++round) {
      const loop::Progress laptop = random_progress(random), instance = random_progress(random);
      loop::Progress here = laptop, there = instance;
      here.merge(instance);
      there.merge(laptop);
      CHECK(here.text() == there.text());
    }
  }

  TEST_CASE("a new verdict outranks one from a clock that is ahead") {
    loop::Progress ahead;
    ahead.parse("warpup progress, format 1\n01-a 0123456789abcdef passed 99999999999\nend\n");
    loop::Progress here = ahead;
    REQUIRE(here.verdict("01-a", "0123456789abcdef") == "passed");
    here.set_verdict("01-a", "0123456789abcdef", "wrong");
    here.merge(ahead);
    CHECK(here.verdict("01-a", "0123456789abcdef") == "wrong");
  }

  TEST_CASE("old failures are forgotten, and passes are not") {
    loop::Progress progress;
    for (int run = 0; run < 100; ++run)
      progress.set_verdict("01-a", loop::fingerprint(cat(run)), run == 0 ? "passed" : "wrong");
    CHECK(progress.verdict("01-a", loop::fingerprint("0")) == "passed");
    CHECK(progress.verdict("01-a", loop::fingerprint("79")).empty());
    CHECK(progress.verdict("01-a", loop::fingerprint("80")) == "wrong");
  }

  TEST_CASE("one slip of any kind leads back to the word") {
    const Words words = {"watch", "progress", "hint", "diff", "reset", "sanitize"};
    std::mt19937 random(5);
    for (int round = 0; round < 1000; ++round) {
      const std::string& meant = words[random() % words.size()];
      std::string typed = meant;
      const size_t at = random() % (typed.size() - 1), kind = random() % 4;
      if (kind == 0) typed.erase(at, 1);
      if (kind == 1) typed.insert(at, "x");
      if (kind == 2) typed[at] = 'x';
      if (kind == 3) std::swap(typed[at], typed[at + 1]);
      CHECK_MESSAGE(warpup::closest_word(typed, words) == meant, typed);
    }
    CHECK(!warpup::closest_word("frobnicate", words));
  }

  TEST_CASE("every hint of the course fits any terminal, and loses no word") {
    const auto letters = [](const std::string& text) {
      std::string kept;
      for (size_t i = 0; i < text.size(); ++i) {
        if (text[i] == '\x1b') {
          i = text.find('m', i);
        } else if (!has(" \n`", text.substr(i, 1))) {
          kept += text[i];
        }
      }
      return kept;
    };
    for (const warpup::LessonFiles& lesson : warpup::all_lessons()) {
      for (const loop::Hint& hint : loop::read_hints(lesson)) {
        std::string source;
        for (const std::string& line : hint) source += line.rfind("```", 0) == 0 ? "" : line;
        for (const size_t width : {70, 80, 100}) {
          const std::string rendered = loop::render_hint(hint, width);
          CHECK(letters(rendered) == letters(source));
          std::istringstream lines(rendered);
          for (std::string line; std::getline(lines, line);)
            CHECK_MESSAGE(warpup::width_of(line) <= width, line);
        }
      }
    }
  }

  TEST_CASE("the letters in an escape sequence are not keys") {
    CHECK(loop::decode_keys("h\x1b[A\x1bOB\r") ==
          std::vector<int>{'h', loop::kUp, loop::kDown, loop::kEnter});
    CHECK(loop::decode_keys("\x1b[H\x1bOQ\x1b[1;5R\x1b[3~\x1bn").empty());
    CHECK(loop::decode_keys("\x1b") == std::vector<int>{loop::kEscape});
  }

  TEST_CASE("lines of progress are no part of the output, however it arrives") {
    const std::string output =
        "\rBuilding: step 1\x1b[K\r\x1b[Kone\r\n\r\n\rtiming ...  \r    \rtwo\r\n";
    for (size_t cut = 0; cut < output.size(); ++cut) {
      loop::LineSplitter splitter;
      const std::string first = splitter.add(output.substr(0, cut));
      CHECK(first + splitter.add(output.substr(cut) + "\rmore ...  ") == "one\n\ntwo\n");
      CHECK(splitter.activity() == "more ...");
    }
  }

  TEST_CASE("a wide line breaks between words, and one that fits is left alone") {
    const std::string fits = "  a   \x1b[1mtable\x1b[0m  ±1\n\n";
    CHECK(loop::fit_lines(fits, 15) == fits);
    CHECK(loop::fit_lines("reads element 1025 of a\n", 16) == "reads element\n    1025 of a\n");
  }

  TEST_CASE("a save counts once, and a file that is briefly gone or empty does not") {
    const warpup::ScratchFolder scratch;
    const std::string path = scratch.file("exercise.cu");
    REQUIRE(warpup::write_file(path, "one"));
    loop::SaveWatcher watcher(path);
    CHECK(saves_in(watcher, 50) == 0);

    const fs::file_time_type time = fs::last_write_time(path);
    REQUIRE(warpup::write_file(path, "two"));
    fs::last_write_time(path, time);
    CHECK(!watcher.is_unchanged());
    CHECK(saves_in(watcher, 50) == 1);

    fs::remove(path);
    CHECK(saves_in(watcher, 5) == 0);
    REQUIRE(warpup::write_file(path, ""));
    CHECK(saves_in(watcher, 5) == 0);
    REQUIRE(warpup::write_file(path, "three"));
    CHECK(saves_in(watcher, 50) == 1);

    fs::remove(path);
    CHECK(saves_in(watcher, 50) == 1);
  }
}
