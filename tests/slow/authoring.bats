#!/usr/bin/env bats
# An author's and an instructor's work, with the real build, in a scratch copy of the kit that has
# no solutions. The tests run in order, on one build.

load ../shell/common

setup_file() {
  unset MAKEFLAGS MAKELEVEL WARPUP_{BUILD_DIR,GPU_CODE,ARGS}
  export GPU=off COPY="$BATS_FILE_TMPDIR/mon été"
  copy_checkout "$COPY"
  cd "$COPY" && rm -r solutions && make new NAME=98-saxpy
}

setup() { cd "$COPY" || return; }

# says STATUS TEXT COMMAND...
says() { run "${@:3}" && ends_with "$1" "$2"; }

@test "a new lesson's starter is still to do, and its solution passes" {
  says 0 'Still to do.' make lesson98
  says 0 'Passed.' make solution98
}

@test "a wrong answer that was added since the last build is built at the first try" {
  says 1 'out-of-bounds' bash -c 'bash scripts/build.sh answer98-no_bounds_guard && build/bin/answer98-no_bounds_guard'
  printf '\n[subtracts]\nreplace: + y[i];\nwith: - y[i];\nverdict: wrong\n' >>solutions/98-saxpy/answers/mistakes.txt
  says 1 'Wrong.' bash -c 'bash scripts/build.sh answer98-subtracts && build/bin/answer98-subtracts'
}

@test "a lesson.json that is not valid stops only its own lesson" {
  make new NAME=97-broken
  echo '{"stages": [' >lessons/97-broken/lesson.json
  says 2 'lessons/97-broken/lesson.json is not valid JSON' make lesson97
  says 0 'Still to do.' make lesson98
}

@test "a solution that is taken away is missed, and found again when it is back" {
  mv solutions away
  says 2 'this copy of the kit has no solution for lesson 98' make solution98
  says 0 'Still to do.' make lesson98
  mv away solutions
  says 0 'Passed.' make solution98
}
