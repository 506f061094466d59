# shellcheck shell=bash
# A copy of the scripts in a scratch folder, on a pretend machine: Ubuntu 24.04 with g++ and CMake,
# no card, and a user with no sudo. machine/state.bash has the ways to change it.
#
# The PATH has only the pretend machine's tools, in $FAKES, and the harmless ones below. So no test
# can reach the real apt, dpkg, sudo, curl or driver, even by mistake.

HARMLESS_TOOLS=(awk basename bash cat chmod cmp cp cut date diff dirname env find flock fold grep head install ln ls make mkdir mktemp mv nproc
  od paste readlink rm sed sh sort tail tee timeout touch tr true uniq wc xargs)

# shellcheck source=tests/shell/machine/state.bash
source "$BATS_TEST_DIRNAME/../shell/machine/state.bash"
# shellcheck source=tests/shell/machine/archive.bash
source "$BATS_TEST_DIRNAME/../shell/machine/archive.bash"
# shellcheck source=tests/shell/common.bash
source "$BATS_TEST_DIRNAME/../shell/common.bash"

setup() {
  local tools=$BATS_RUN_TMPDIR/harmless
  TREE="$BATS_TEST_TMPDIR/my café"
  # shellcheck disable=SC2034  # for the tests of real compilers
  REAL_PATH=$PATH
  mkdir -p "$TREE" "$BATS_TEST_TMPDIR/tmp"
  cp -R "$CHECKOUT"/{Makefile,scripts,setup} "$TREE"
  cd "$TREE" || return
  add_lessons 05-one-block
  if [[ ! -d $tools ]]; then
    mkdir "$tools"
    type -P "${HARMLESS_TOOLS[@]}" | xargs -d '\n' ln -s -t "$tools"
  fi
  unset GPU CXX CUDACXX CUDA_HOME CUDA_VISIBLE_DEVICES MAKEFLAGS MAKELEVEL KUBERNETES_SERVICE_HOST WSL_DISTRO_NAME "${!WARPUP_@}"
  export WARPUP_SYSROOT=$BATS_TEST_TMPDIR/root PRETEND_SOURCES=$BATS_TEST_DIRNAME/../shell/machine TMPDIR=$BATS_TEST_TMPDIR/tmp
  find_machine
  export PATH=$FAKES:$tools
  new_machine
}

# bats needs its own tools back.
teardown() { PATH=$REAL_PATH; }

# ends_with STATUS TEXT...   about the last `run`, however its lines were wrapped
# shellcheck disable=SC2154  # bats sets status and output
ends_with() {
  local text
  echo "$output"
  [[ $status == "$1" ]] || { echo "expected exit code $1, not $status" && return 1; }
  for text in "${@:2}"; do
    [[ ${output//$'\n'/ } == *"${text//$'\n'/ }"* ]] || { echo "expected: $text" && return 1; }
  done
}

# never_says TEXT   about the last `run`
never_says() { [[ ${output//$'\n'/ } != *"$1"* ]] || { echo "did not expect: $1" && return 1; }; }
