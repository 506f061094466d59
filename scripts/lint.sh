#!/usr/bin/env bash
# `make lint`: clang-format, shellcheck and clang-tidy, on all code.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"
source scripts/packages.sh

for tool in clang-format clang-tidy shellcheck; do
  command -v "$tool" >/dev/null || fail 4 "$tool is not installed: sudo apt-get install $tool"
done

# sources NAME_PATTERN...   prints the matching files, each followed by a null
sources() {
  local pattern
  for pattern in "$@"; do
    find .ci benchmarks common demo emulator lessons scripts solutions support tests tools -type f -name "$pattern" -print0
  done
}

say "clang-format"
sources '*.cpp' '*.hpp' '*.h' '*.cu' '*.cuh' | xargs -0 clang-format --dry-run --Werror

say "shellcheck"
sources '*.sh' '*.bats' '*.bash' run | xargs -0 shellcheck --external-sources

# tidy FILE...   A .cu file is linted as the emulator's rewriter turns it into C++, line for line.
tidy() {
  local file=$1 folder=${1%/*} flags=(-std=c++17 -fopenmp -I. -idirafter .deps/include -Iemulator/include -DFMT_HEADER_ONLY)
  local name options=(--quiet) output
  flags+=("-I$BUILD/current/stages/${folder##*/}")
  for name in COMPILER EMULATOR_INCLUDE RUNTIME_LIBRARY SUPPORT_LIBRARY ROOT BUILD NVCC GPU_CODE; do
    flags+=("-DWARPUP_$name=\"$name\"")
  done
  if [[ $file == *.cu ]]; then
    mkdir -p "$BUILD/lint/$folder"
    "$BUILD/bin/warpup-emucc" rewrite "$file" "$BUILD/lint/$file.cpp" || return 0
    file=$BUILD/lint/$file.cpp
  fi
  output=$(clang-tidy "${options[@]}" "$file" -- "${flags[@]}" 2>&1) || { echo "$output" && return 1; }
}
