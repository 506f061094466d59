#!/usr/bin/env bash
# build.sh TARGET...   Sets up whatever is missing, and builds. Afterwards build/current is the CMake
# folder that was used, and build/bin has its programs.
#
# WARPUP_GPU_CODE=sm_75 builds for that architecture whether or not there is such a card.
# WARPUP_WERROR=ON makes warnings errors.
set -euo pipefail
# shellcheck source=scripts/lib.sh
source "$(dirname "$0")/lib.sh"
source scripts/packages.sh
source scripts/gpu.sh
source scripts/lessons.sh
source scripts/fresh.sh

choose_gpu() {
  local default_compiler=$CXX
  detect_gpu
  if [[ -n ${WARPUP_GPU_CODE:-} ]]; then
    [[ -n $NVCC ]] || fail 4 "WARPUP_GPU_CODE is set, but there is no nvcc."
    [[ -n $GPU_CODE ]] || choose_host_compiler || fail 4 "nvcc $NVCC_VERSION does not work with $CXX: $NVCC_SAYS"
    GPU_CODE=$WARPUP_GPU_CODE NO_GPU='' GPU_IS_UNUSABLE=OFF
  fi
  [[ -n $GPU_CODE || ${GPU:-} != required ]] || fail 4 "GPU=required, but $NO_GPU. Run 'make doctor' for more."
  [[ -n $GPU_CODE ]] || NVCC='' NVCC_VERSION=''
  [[ -z ${OTHER_COMPILER:-} || $CXX == "$default_compiler" ]] || say "nvcc $NVCC_VERSION does not accept $default_compiler, so the build uses $CXX."
}

# Code built for another card, toolkit, compiler or CPU must never run, so such a folder starts over.
configure() {
  local folder=$1 identity settings state log
  identity=$(printf '%s\n' "$PWD" "$GPU_CODE" "$NVCC $NVCC_VERSION" "$(command -v "$CXX")" \
    "$("$CXX" --version)" "$("$CMAKE" --version)" "$(grep -m1 -E '^(model name|Features)' /proc/cpuinfo || true)")
  if [[ -e $folder/identity && $(<"$folder/identity") != "$identity" ]]; then
    say "$folder was made for another card, toolkit, compiler or place; starting it over."
    rm -rf "$folder"
  fi
  settings=(-DCMAKE_CXX_COMPILER="$CXX" -DWARPUP_NVCC="$NVCC" -DWARPUP_GPU_CODE="$GPU_CODE" -DWARPUP_NO_GPU="$NO_GPU"
    -DWARPUP_GPU_IS_UNUSABLE="$GPU_IS_UNUSABLE" -DWARPUP_WERROR="${WARPUP_WERROR:-OFF}")
  # A target that a new lesson or an update brings does not exist until CMake has looked again.
  state="${settings[*]} $(echo lessons/*/) $(cksum {,cmake/,tools/,tools/*/,benchmarks/,tests/,tests/*/}{CMakeLists.txt,*.cmake} 2>/dev/null || true)"
  [[ ! -e $folder/settings || $(<"$folder/settings") != "$state" ]] || return 0

  [[ -d $folder ]] || say "The first build takes about a minute; later ones take seconds."
  mkdir -p "$folder"
  echo "$identity" >"$folder/identity"
  log=$("$CMAKE" -S . -B "$folder" -G 'Unix Makefiles' "${settings[@]}" 2>&1) || fail 4 "CMake failed:"$'\n'"$log"
  echo "$state" >"$folder/settings"
}

# Passes on the compilers' messages, and turns CMake's into one line of progress.
show_progress() {
  local line steps=0 last_said=$SECONDS
  # An interrupted make says that it removes a half-written file, and cannot if nobody listens.
  trap '' HUP INT TERM
  while IFS= read -r line; do
    # CMake shares 100 marks among all targets, so its percentage is coarse for one, or missing.
    if [[ $line =~ ^(\[\ *[0-9]+%\]|Built\ target|Building|Linking|Generating) ]]; then
      [[ $line == *Built\ target* ]] || steps=$((steps + 1))
      if [[ -t 2 ]]; then
        printf '\rBuilding: step %d\e[K\r' "$steps" >&2
      elif ((SECONDS - last_said >= 10)); then
        say "Building: step $steps"
        last_said=$SECONDS
      fi
    elif [[ $line == *No\ rule\ to\ make* || ! $line =~ ^(g?make(\[[0-9]+\])?:|Consolidate|Scanning|--\ |In\ file\ included\ from\ .*/stages/|.*\.cu:\ In\ lambda\ function) ]]; then
      [[ ! -t 2 ]] || printf '\e[K' >&2
      line=${line//"$PWD"\//}
      say "${line%%; did you mean ?yours*}"
      [[ $line != lessons/*/exercise.hpp:*error* ]] ||
        say "help: the lesson calls this function in your exercise, so keep its name and its parameters"
      [[ $line != *macro\ ?CUDA_CHECK?\ defined\ here* ]] ||
        say "help: a launch cannot go inside CUDA_CHECK; write CUDA_CHECK(cudaGetLastError()) on the line after it"
    fi
  done
  [[ ! -t 2 ]] || printf '\e[K' >&2
}

# build_targets FOLDER TARGET...
build_targets() { "$CMAKE" --build "$1" --parallel "$(nproc)" --target "${@:2}" 2>&1 | show_progress; }

each_lesson require_exercise '' "$@"
headers=(fmt/format.h CLI/CLI.hpp nlohmann/json.hpp)
[[ " $* " != *tests* ]] || headers+=(doctest/doctest.h)
mkdir -p "$BUILD"
exec 9>"$BUILD/lock"
flock -n 9 || { say "Waiting for another build in this folder." && flock 9; }
require_packages "${headers[@]}"
choose_gpu

kind=cpu
[[ -z $GPU_CODE ]] || kind=gpu
configure "$BUILD/$kind"
ln -sfn "$kind" "$BUILD/current"
ln -sfn "$kind/bin" "$BUILD/bin"
unset MAKEFLAGS MAKELEVEL
build_fresh build_targets "$BUILD/$kind" "$@" || exit 1
