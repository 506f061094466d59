# shellcheck shell=bash
# A copy of the scripts in a scratch folder, on a pretend machine whose tools are in $FAKES.

setup() {
  TREE="$BATS_TEST_TMPDIR/my café"
  FAKES=$BATS_TEST_TMPDIR/fakes
  mkdir -p "$TREE/lessons/05-one-block" "$FAKES" "$BATS_TEST_TMPDIR/sys"
  cp -R "$BATS_TEST_DIRNAME/../../"{Makefile,scripts} "$TREE"
  cd "$TREE" || return
  unset GPU MAKEFLAGS MAKELEVEL CUDA_VISIBLE_DEVICES WARPUP_{BUILD_DIR,GPU_CODE,ARGS,WERROR}
  export PATH=$FAKES:$PATH CUDACXX=$FAKES/nvcc WARPUP_SYSFS=$BATS_TEST_TMPDIR/sys CXX=$FAKES/c++
  fake apt-get 'exit 100'
  fake sudo 'exit 1'
  fake cmake "[[ \$1 != --version ]] || echo 'cmake version 3.22.1'; echo \"\$*\" >>'$FAKES/cmake.log'"
  fake_compiler 'exit 0'
  driver_says no-driver
}

# fake NAME SCRIPT
fake() {
  printf '#!/usr/bin/env bash\n%s\n' "$2" >"$FAKES/$1"
  chmod +x "$FAKES/$1"
}

# fake_compiler SCRIPT   The script answers whether the header on its standard input exists.
fake_compiler() { fake c++ "[[ \$1 != --version ]] || { echo 'c++ 12'; exit; }; $1"; }

driver_says() {
  mkdir -p build
  printf '#!/bin/sh\necho %s\n' "$*" >"build/probe-gpu-$HOSTTYPE"
  chmod +x "build/probe-gpu-$HOSTTYPE"
  touch -d tomorrow "build/probe-gpu-$HOSTTYPE"
}

# fake_nvcc VERSION [SCRIPT FOR COMPILING]
fake_nvcc() {
  fake nvcc "case \$1 in --version) echo 'release, V$1';; --list-gpu-code) printf 'sm_%s\n' 75 90 86;; *) ${2:-true};; esac"
}

plug_in_card() {
  mkdir -p "$WARPUP_SYSFS/bus/pci/devices/0"
  echo 0x10de >"$WARPUP_SYSFS/bus/pci/devices/0/vendor"
  echo 0x030200 >"$WARPUP_SYSFS/bus/pci/devices/0/class"
}

# ends_with STATUS TEXT   about the last `run`
# shellcheck disable=SC2154  # bats sets status and output
ends_with() {
  echo "$output"
  [[ $status == "$1" && $output == *"$2"* ]]
}
