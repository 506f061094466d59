#!/usr/bin/env bats
# docs/teaching.md and its live-coding scripts are true, and the checks of them can fail.
# shellcheck disable=SC2016  # Dollar signs and backticks in single quotes are the pages' text.

setup_file() { export TOP=$BATS_TEST_DIRNAME/../.. COPY=$BATS_FILE_TMPDIR/kit; }

# A copy of docs/ to spoil, with the same neighbors.
setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -R "$TOP/docs" .
  ln -s "$TOP"/{lessons,solutions,slides} .
}

# spoil PAGE SED_SCRIPT
spoil() {
  cp "docs/$1" before
  sed -i "$2" "docs/$1"
  if cmp -s before "docs/$1"; then echo "'$2' changes nothing in $1" && return 1; fi
}

check_guide() { bash "$TOP/tests/slow/teaching/check_guide.sh" docs; }
rehearse() { bash "$TOP/tests/slow/teaching/rehearse.sh" --keep "$COPY" --pages docs/teaching "$@"; }

# ends_with STATUS TEXT...
ends_with() {
  local text
  echo "$output"
  [[ $status == "$1" ]] || return 1
  for text in "${@:2}"; do [[ $output == *"$text"* ]] || { echo "--- missing: $text" && return 1; }; done
}

@test "the guide's minutes, costs, make targets and links are right" {
  run check_guide
  ends_with 0 "in order"
}

@test "a wrong minute, cost, target, link or missing part is noticed" {
  spoil teaching.md 's/^| 1:17 | 8 /| 1:17 | 10 /'
  spoil teaching.md 's/| $68 |/| $86 |/'
  spoil teaching.md 's/reset05 reset06/reset05 reset19/; s/^make deps /make dependencies /'
  spoil teaching.md 's/course.md#backups/course.md#copies/; s/(performance.md)/(speed.md)/'
  spoil teaching/1-cpu.md 's/^\*\*Answer:\*\* only/Only/'
  spoil ec2.md 's/about $0.54 an hour/about $0.60 an hour/'
  run check_guide
  ends_with 1 "starts at 1:25, after 87" "take 180 92 240" 'do not cost $86' '$12.60 an hour' '`make reset19`' \
    '`make dependencies`' "course.md#copies" "speed.md" "lesson 02's script lacks"
}

@test "every step of every script prints what its page says" {
  run rehearse
  ends_with 0 "lesson 01" "lesson 18" " 0 failures"
  # Each step has one text block.
  [[ $(grep -cE '^(ok|skipped) ' <<<"$output") == "$(cat docs/teaching/*.md | grep -c '^```text')" ]]
}

@test "a wrong word or verdict fails the rehearsal" {
  spoil teaching/2-gpu.md 's/thread 1 of block 4/thread 1 of block 5/; s/^Wrong\.$/Still to do./'
  run rehearse 6
  ends_with 1 "not in this order: error: out-of-bounds: thread 1 of block 5" "the verdict is wrong, and the page has todo"
}

@test "a change that does not fit the starter, or a lesson with no script, fails it" {
  spoil teaching/2-gpu.md 's/^-  const size_t blocks = 1;/-  const size_t blocks = 2;/; s/^## Lesson 05/## Lesson five/'
  run rehearse 05 06
  ends_with 1 "lesson 05: its script does not end in a pass" "exactly once"
}

@test "a mistake that could hang a GPU fails it" {
  spoil teaching/4-reductions.md 's/^+  if (t < 32) value = warp_sum(t < kWarps.*/+  if (t < kWarps) value = warp_sum(sums[t]);/'
  run rehearse 14
  ends_with 1 "a bad-warp-op could hang a GPU" "does not end in a pass"
}

@test "the rehearsal overwrites no folder but its own, and knows the lessons" {
  run rehearse --keep docs 01
  ends_with 2 "is not from an earlier rehearsal"
  run rehearse 19
  ends_with 2 "there is no lesson '19'"
}
