# shellcheck shell=bash disable=SC2034  # The results are for the script that sources this.
# Finds out whether kernels can be built for a GPU and run on it. detect_gpu sets:
#
#   NVCC, NVCC_VERSION   the toolkit, if there is one
#   GPU_NAME             the card, if the driver answers
#   GPU_CODE             what nvcc should generate, such as sm_90; empty if there is no usable GPU
#   NO_GPU, REMEDY       why not, and what would help
#   GPU_IS_UNUSABLE      ON if there is a card all the same

find_nvcc() {
  local candidates=(nvcc "${CUDA_HOME:-/usr/local/cuda}/bin/nvcc" /usr/local/cuda/bin/nvcc /opt/cuda/bin/nvcc)
  local candidate
  [[ -z ${CUDACXX:-} ]] || candidates=("$CUDACXX")
  NVCC='' NVCC_VERSION=''
  for candidate in "${candidates[@]}"; do
    [[ $("$candidate" --version 2>/dev/null) =~ V([0-9]+\.[0-9.]+) ]] || continue
    NVCC=$(command -v "$candidate") NVCC_VERSION=${BASH_REMATCH[1]}
    return
  done
}

has_nvidia_card() {
  local device
  for device in "${WARPUP_SYSFS:-/sys}"/bus/pci/devices/*; do
    [[ -r $device/vendor && $(<"$device/vendor") == 0x10de && $(<"$device/class") == 0x03* ]] && return
  done
  return 1
}

ask_driver() {
  local probe=$BUILD/probe-gpu-$HOSTTYPE
  if [[ ! $probe -nt scripts/probe_gpu.cpp ]]; then
    mkdir -p "$BUILD"
    "$CXX" -std=c++17 scripts/probe_gpu.cpp -o "$probe.$$" -ldl && mv "$probe.$$" "$probe"
  fi
  timeout 60 "$probe" || echo "error $?"
}

unusable() { GPU_IS_UNUSABLE=ON NO_GPU=$1 REMEDY=$2 GPU_CODE=''; }

# Machine code for the card if the toolkit knows it. For a newer card, PTX for the driver to compile.
choose_code() {
  local architecture=$1 known newest
  known=$("$NVCC" --list-gpu-code | sed -n 's/^sm_\([0-9]*\)$/\1/p' | sort -n)
  newest=${known##*$'\n'}
  if grep -qx "$architecture" <<<"$known"; then
    GPU_CODE=sm_$architecture
  elif ((architecture > newest)); then
    GPU_CODE=compute_$newest
  else
    unusable "CUDA $NVCC_VERSION cannot build for the $GPU_NAME (sm_$architecture)" \
      "install a toolkit that can (12.9 is the last for cards before sm_75), and set CUDACXX to its nvcc"
  fi
}

# nvcc refuses host compilers and C libraries that are too new for it. A pass is remembered.
try_nvcc() {
  local tried=$BUILD/nvcc-works identity output
  identity="$NVCC $NVCC_VERSION $("$CXX" --version)"
  [[ ! -e $tried || $(<"$tried") != "$identity" ]] || return 0
  mkdir -p "$BUILD"
  echo '__global__ void kernel() {}' >"$BUILD/try.cu"
  if output=$("$NVCC" -ccbin "$CXX" -std=c++17 -c "$BUILD/try.cu" -o "$BUILD/try.o" 2>&1); then
    echo "$identity" >"$tried"
  else
    unusable "nvcc $NVCC_VERSION does not work with $CXX" \
      "choose an older compiler, as in CXX=g++-13, or a newer toolkit. nvcc says: $(grep -m1 -i error <<<"$output")"
  fi
}

detect_gpu() {
  local answer detail driver_major
  GPU_NAME='' GPU_CODE='' NO_GPU='' REMEDY='' GPU_IS_UNUSABLE=OFF NVCC='' NVCC_VERSION=''
  case ${GPU:-auto} in
    auto | required) ;;
    off) NO_GPU='GPU=off was given' && return ;;
    *) fail 2 "GPU must be auto, off or required, not '$GPU'." ;;
  esac
  find_nvcc
  read -r answer detail driver_major GPU_NAME < <(ask_driver)
  if [[ $answer == gpu && -z $NVCC ]]; then
    unusable "the $GPU_NAME works, but there is no nvcc" "install the CUDA toolkit, 12 or newer, or set CUDACXX to its nvcc"
  elif [[ $answer == gpu ]] && ((${NVCC_VERSION%%.*} < 12)); then
    unusable "CUDA $NVCC_VERSION is too old" "install the CUDA toolkit, 12 or newer, and set CUDACXX to its nvcc"
  elif [[ $answer == gpu ]] && ((${NVCC_VERSION%%.*} > driver_major)); then
    unusable "the driver is for CUDA $driver_major, and the toolkit is $NVCC_VERSION" "update the driver, or install a CUDA $driver_major toolkit"
  elif [[ $answer == gpu ]]; then
    choose_code "$detail"
    [[ -z $GPU_CODE ]] || try_nvcc
  elif ! has_nvidia_card; then
    NO_GPU='no NVIDIA card was found'
  elif [[ $answer == no-driver ]]; then
    unusable "there is an NVIDIA card, but no driver" "install NVIDIA's driver and reboot; in a container, start it with the GPU passed in"
  elif [[ $detail == 100 && -n ${CUDA_VISIBLE_DEVICES+set} ]]; then
    unusable "CUDA_VISIBLE_DEVICES hides the card" "unset CUDA_VISIBLE_DEVICES"
  else
    unusable "the NVIDIA driver does not start (CUDA error $detail)" "see what nvidia-smi says; after a driver update, reboot"
  fi
}
