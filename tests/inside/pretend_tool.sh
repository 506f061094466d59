#!/usr/bin/env bash
# Stands in for compute-sanitizer and ncu. It adds its arguments to $CALLS, and prints the file of
# captured/ that $memcheck, $racecheck, $initcheck, $synccheck or $figures names. With $RUNS set, the
# program really runs. $SAYS is printed in place of all that, with the exit code 1.
set -euo pipefail
captured=$(dirname "$0")/captured
echo "LC_ALL=$LC_ALL $*" >>"$CALLS"
[[ -z ${SAYS:-} ]] || { echo "$SAYS" && exit 1; }

if [[ $1 == --import ]]; then
  exec cat "$captured/${figures:-tiled}.csv"
fi
tool=ncu
[[ $1 != --tool ]] || tool=$2
while [[ $2 != --run-row=* ]]; do
  [[ $1 != --export ]] || touch "${2//%%/%}"
  shift
done
if [[ -n ${RUNS:-} && ($tool == memcheck || $tool == ncu) ]]; then
  "$@"
else
  printf 'begun\037n = 1,000\037\035ended\037%s\037\035' "${ENDING:-}" >>"$WARPUP_MESSAGES"
fi
[[ $tool == ncu ]] || cat "$captured/${!tool:-clean}.txt"
