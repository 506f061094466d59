#!/usr/bin/env bats
# The notebook's cells, on pretend lessons with a make that only prints its arguments.
# tests/slow/packages.bats runs them with the real build.
# shellcheck disable=SC2016  # Dollar signs in single quotes are the point here.

load common

EXERCISE=warpup/lessons/05-one-block/exercise.cu

setup_file() {
  export SERVED=$BATS_FILE_TMPDIR/served
  local kit=$BATS_FILE_TMPDIR/warpup-1.0
  mkdir -p "$kit" "$SERVED"
  (cd "$CHECKOUT" && cp --parents setup/colab.py scripts/lessons.sh "$kit")
  (cd "$kit" && add_lessons 01-first 02-second 05-one-block 06-grid)
  tar -C "$BATS_FILE_TMPDIR" -czf "$SERVED/kit.tar.gz" warpup-1.0
}

setup() {
  python3 -c 'import tarfile; tarfile.data_filter' 2>/dev/null || skip "python3 is not installed, or is older than Colab's"
  mkdir -p "$BATS_TEST_TMPDIR/"{fakes,"my café"}
  printf '#!/bin/sh\nprintf "[%%s]" "$@"\n' >"$BATS_TEST_TMPDIR/fakes/make"
  chmod +x "$BATS_TEST_TMPDIR/fakes/make"
  export PATH=$BATS_TEST_TMPDIR/fakes:$PATH TMPDIR=$BATS_TEST_TMPDIR no_proxy=127.0.0.1
  cd "$BATS_TEST_TMPDIR/my café" || return
  echo '// my first try' >../first
  echo '// my second try' >../second
}

session() { python3 "$BATS_TEST_DIRNAME/colab_session.py" "$@"; }
with_kit() { session "SOURCE=$SERVED/kit.tar.gz" get "$@"; }

ends_with() {
  echo "$output"
  [[ $status == "$1" && $output == *"$2"* && $output != *Traceback* ]]
}

@test "every cell runs in order as it stands, from an upload" {
  run session "upload:$SERVED/kit.tar.gz" get read edit run help download restore
  ends_with 0 '[doctor]'
  ends_with 0 '  Lesson 05: one block'
  ends_with 0 '# Lesson 01'
  ends_with 0 '[lesson01][ARGS=]'
  ends_with 0 'nothing to download'
}

@test "the kit comes from a URL" {
  run session "serve:$SERVED" SOURCE=SERVER/kit.tar.gz get
  ends_with 0 'Lesson 05'
}

@test "the kit comes from a zip file" {
  python3 -m zipfile -c ../kit.zip "$BATS_FILE_TMPDIR/warpup-1.0"
  run session upload:../kit.zip get
  ends_with 0 'Lesson 05'
}

@test "the kit comes from a repository" {
  command -v git || skip "git is not installed"
  cp -R "$BATS_FILE_TMPDIR/warpup-1.0" ../repository
  (cd ../repository && git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm kit)
  run session "SOURCE=file://$BATS_TEST_TMPDIR/repository" get
  ends_with 0 'Lesson 05'
}

@test "what is not the kit is named, and leaves nothing in the way" {
  run session "serve:$SERVED" SOURCE=SERVER/missing.tar.gz get
  ends_with 1 'As an archive: HTTP Error 404'
  head -c 2000 "$SERVED/kit.tar.gz" >../cut.tar.gz
  run session upload:../cut.tar.gz get
  ends_with 1 'cut.tar.gz is not a whole'
  tar -C .. -czf ../other.tar.gz first
  run session upload:../other.tar.gz get
  ends_with 1 "not warpup's source"
  run session get
  ends_with 1 'choose one file'
  run session 'SOURCE=$(touch made); touch made' get
  ends_with 1 'cannot get $(touch made)'
  [[ -z $(ls -A) ]]
}

@test "running every cell again keeps the edits" {
  with_kit LESSON=5 read edit type:../first get read edit run help download restore
  with_kit LESSON=5 read edit run
  cmp ../first "$EXERCISE"
}

@test "a lesson that does not exist is named, and ARGS stays text" {
  run with_kit 'LESSON=5; ls' read
  ends_with 1 "there is no lesson '5; ls'. The lessons are: 01 02"
  run with_kit LESSON=6 read RUN=map 'ARGS=--n 1<<8 $(touch made)' run
  ends_with 0 '[map06][ARGS=--n 1<<8 $(touch made)]'
}

@test "hints come one at a time, and links to files become text" {
  run with_kit LESSON=05 read 'SHOW=hint 2' help
  ends_with 0 'Hint 2'
  [[ $output != *'Hint 1'* && $output != *'Hint 3'* && $output != *'](exercise.cu)'* ]]
  run with_kit LESSON=05 read SHOW=explanation help
  ends_with 0 "$(head -n 3 warpup/solutions/05-one-block/README.md)"
  rm -r warpup/solutions
  run with_kit LESSON=05 read SHOW=explanation help
  ends_with 1 'this copy of the kit has no solution for lesson 05'
}

@test "downloaded work comes back on a new machine, and newer edits are kept" {
  with_kit LESSON=05 read edit type:../first download
  [[ $(python3 -m zipfile -l downloads/warpup-work.zip | grep -c exercise) == 1 ]]
  rm -r warpup
  run with_kit LESSON=05 read edit type:../second RESTORE=True upload:downloads/warpup-work.zip restore
  ends_with 0 'is kept as'
  cmp ../first "$EXERCISE"
  cmp ../second warpup/.warpup/backups/05-*/exercise.cu
}

@test "a file that is not the work changes nothing" {
  run with_kit LESSON=05 read edit type:../first RESTORE=True upload:../second restore
  ends_with 1 'second is not a whole zip file'
  python3 -m zipfile -c ../other.zip ../second
  run with_kit RESTORE=True upload:../other.zip restore
  ends_with 1 'other.zip has no exercise'
  cmp ../first "$EXERCISE"
}
