#!/usr/bin/env bash
# `make doctor`: what the build would use, and why not the GPU. Exits with 4 if something is broken.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"
source scripts/packages.sh
source scripts/gpu.sh

show() { printf '%-10s %s\n' "$1" "$2"; }

command -v "$CXX" >/dev/null || fail 4 "there is no C++ compiler called '$CXX': sudo apt-get install g++"
show compiler "$("$CXX" --version | sed -n 1p)"
find_missing "${!LIBRARIES[@]}"
if ((${#MISSING[@]} > 0)); then
  show packages "${MISSING[*]} missing; make gets them when they are needed"
else
  show packages "all there, with $("$CMAKE" --version | sed -n 1p)"
fi
detect_gpu
find_nvcc
show toolkit "${NVCC:+CUDA $NVCC_VERSION, }${NVCC:-none}"
show GPU "${GPU_NAME:-none}${GPU_CODE:+, built for as $GPU_CODE}"
echo
if [[ -n $GPU_CODE ]]; then
  echo "Lessons are checked on the emulator, and then verified and timed on the GPU."
elif [[ $GPU_IS_UNUSABLE == ON ]]; then
  fail 4 "the GPU cannot be used: $NO_GPU."$'\n'"To mend it: $REMEDY"
else
  echo "No GPU: $NO_GPU. Every lesson can still be done and checked; only GPU times are missing."
fi
