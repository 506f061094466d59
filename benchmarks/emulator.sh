#!/usr/bin/env bash
# emulator.sh [COMMIT]   Times the emulator beside that of an earlier commit, on two cores. The two take
# turns, and each figure is the median of three runs. The commit is the last release unless you name one.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/../scripts/lib.sh"

commit=${1:-5fb2a37}
git rev-parse --quiet --verify "$commit^{commit}" >/dev/null ||
  fail 2 "this needs a git checkout that has the commit $commit."
folder=$(realpath -m "$BUILD/emulator-benchmark")
earlier=$folder/$(git rev-parse --short "$commit")

if [[ ! -d $earlier ]]; then
  mkdir -p "$earlier"
  git archive "$commit" | tar -x -C "$earlier"
  [[ ! -d .deps ]] || cp -r .deps "$earlier"
fi
env -u WARPUP_BUILD_DIR -u WARPUP_WERROR bash "$earlier/scripts/build.sh" warpup
bash scripts/build.sh warpup
"$earlier/build/bin/warpup" check benchmarks/emulator_jobs.cu --output "$folder/before"
"$BUILD/bin/warpup" check benchmarks/emulator_jobs.cu --output "$folder/now"

# compare JOB SIZE TARGET   The target is how many times as fast the job should have become.
compare() {
  local version before now
  rm -f "$folder"/*.times
  for _ in 1 2 3; do
    for version in before now; do
      taskset --cpu-list 0,1 "$folder/$version" "$1" "$2" 2>/dev/null >>"$folder/$version.times"
    done
  done
  before=$(sort -n "$folder/before.times" | sed -n 2p)
  now=$(sort -n "$folder/now.times" | sed -n 2p)
  echo "$* $before $now" | awk '{
    printf "%-6s %9d %7.2f s %7.2f s %8.1fx %6dx %7d MB %5d MB %5d MB\n", $1, $2, $4, $7, $4 / $7, $3, $5, $8, $9 }'
}

printf '%-6s %9s %9s %9s %9s %7s %10s %8s %8s\n' job size before now speed-up target 'peak then' now buffers
compare naive 512 12
compare tiled 512 12
compare tree 1000000 6
compare add 10000000 5
