#!/usr/bin/env bash
# The tuned kernels against CUB, and past 2^32 elements. The last two runs need 60 GB on the GPU.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

GPU=required bash scripts/build.sh solution06 solution14
results=$BUILD/against_cub.csv
for run in solution14:1e6 solution14:1e9 solution06:1e8 solution14:5e9 solution06:5e9; do
  "$BUILD/bin/${run%:*}" --n "${run#*:}" --skip CPU --csv "$results" >/dev/null
  # The fields are lesson, verdict, name, table, n, type, runs_on, verified and median_ms.
  awk -F, '$3 == "tuned" { tuned = $9; what = $4 " of " $5 } $3 == "cub" { cub = $9 }
    END { printf "%-20s tuned %.5f ms, cub %.5f ms: %.3fx\n", what, tuned, cub, cub / tuned }' "$results"
done
