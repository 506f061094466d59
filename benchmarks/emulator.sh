#!/usr/bin/env bash
# How the emulator's time and memory grow with the size of an add.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

bash scripts/build.sh warpup
"$BUILD/bin/warpup" check benchmarks/checked_add.cu --output "$BUILD/checked_add"
for n in 1000000 2000000 5000000 10000000; do
  "$BUILD/checked_add" "$n" 2>/dev/null
done
