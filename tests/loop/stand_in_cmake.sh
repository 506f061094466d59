#!/usr/bin/env bash
# CMake for the tests' kits, in which a real build would take a minute. Like the real one, it rebuilds
# a lesson only if the exercise is newer than its object. The program that it makes does what the
# exercise's words say:
#
#   PASS, WRONG     is the verdict; with neither it is still to do
#   BROKEN          does not compile
#   SLOW_BUILD      compiles until the file `go` is there
#   SLOW_RUN        runs until then, with a child; both write their IDs to `pids`
#   KILLED          is killed from outside
#   ARGUMENTS       prints each of its arguments
#   SAY word        is printed
#
# A file `told` takes the place of the verdict that the program would give.
set -euo pipefail

if [[ $1 == --version ]]; then
  echo 'cmake version 3.22.1'
elif [[ $1 == --build ]]; then
  mkdir -p "$2/bin"
  ln -sf "$REAL_PROGRAMS"/warpup{,-loop} "$2/bin/"
  [[ ${*: -1} =~ ^lesson([0-9][0-9]) ]] || exit 0
  program=$2/bin/${BASH_REMATCH[0]} object=$2/stages/${BASH_REMATCH[0]}/checked.o
  exercise=$(sh scripts/lessons.sh 2>/dev/null | sed -n "s|^\(${BASH_REMATCH[1]}-.*\) |lessons/\1/exercise.|p")
  [[ $exercise -nt $object ]] || exit 0
  text=$(<"$exercise")
  echo "compiling $exercise"
  while [[ $text == *SLOW_BUILD* && ! -e go ]]; do sleep 0.05; done
  [[ $text != *BROKEN* ]] || { echo "$exercise:1: error: broken" && exit 2; }
  mkdir -p "${object%/*}"
  echo "$text" >"$object"
  rm -f "$program"
  { printf '#!/usr/bin/env bash\nnumber=%s text=%q\n' "${program: -2}" "$text" && cat; } >"$program" <<'PROGRAM'
echo "ran $number with [$*] and GPU=$GPU"
[[ $text != *KILLED* ]] || kill -KILL $$
[[ $text != *ARGUMENTS* ]] || printf '[%s]' "$@"
[[ $* != *--help* && $* != *--map* ]] || exit 0
[[ ! $text =~ SAY\ ([a-z]+) ]] || echo "says ${BASH_REMATCH[1]}"
if [[ $text == *SLOW_RUN* ]]; then
  until [[ -e go ]]; do sleep 0.05; done &
  echo $$ $! >>pids
  echo "running slowly"
  wait
fi
verdict=todo status=3
[[ $text != *PASS* ]] || verdict=passed status=0
[[ $text != *WRONG* ]] || verdict=wrong status=1
[[ ! -e told ]] || verdict=$(<told) status=0
[[ $verdict != wrong* ]] || status=1
printf %s "$verdict" >"${WARPUP_VERDICT_FILE:-/dev/null}"
echo "verdict on $number: $verdict"
exit "$status"
PROGRAM
  chmod +x "$program"
fi
