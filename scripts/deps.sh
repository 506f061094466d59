#!/usr/bin/env bash
# `make deps`: puts every library's headers into .deps/, which is then all that a machine with a
# compiler and CMake, but no network, needs.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"
source scripts/packages.sh

require_compiler
mkdir -p .deps/include
to_download=()
for header in "${!LIBRARIES[@]}"; do
  [[ ! -e .deps/include/$header ]] || continue
  # With -H, the compiler names the header that it found on its first line.
  found=$(printf '#include <%s>\n' "$header" | "$CXX" -H -E -x c++ - 2>&1 >/dev/null | sed -n '1s/^\. //p') || true
  if [[ -n $found ]]; then
    cp -RL "$(dirname "$found")" .deps/include/
  else
    to_download+=("${LIBRARIES[$header]}")
  fi
done
if ((${#to_download[@]} > 0)); then
  unpack_privately "${to_download[@]}" || fail 4 "could not download ${to_download[*]}; this step needs a network and apt-get."
  adopt_unpacked
fi
say ".deps/ has fmt, CLI11, nlohmann-json and doctest. A copy of this folder now builds with no network."
