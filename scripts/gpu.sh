# shellcheck shell=bash disable=SC2034  # The results are for the script that sources this.
# Finds out whether kernels can be built for a GPU and run on it. detect_gpu sets:
#
#   NVCC, NVCC_VERSION   the toolkit, if there is one
#   CXX                  another compiler, if nvcc refuses the default one
#   GPU_NAME             the card, if the driver answers
#   ARCHITECTURE         the card's, such as 90
#   DRIVER_CUDA          the newest CUDA that the driver knows, such as 13.0
#   DRIVER_SAYS          all that probe_gpu.cpp printed
#   GPU_CODE             what nvcc should generate, such as sm_90; empty if there is no usable GPU
#   NO_GPU, REMEDY       why not, and lines to paste into a shell that would help
#   GPU_IS_UNUSABLE      ON if there is a card all the same

source scripts/doctor/machine.sh
source scripts/doctor/compatibility.sh
source scripts/doctor/driver.sh
source scripts/doctor/toolkit.sh

# Where the probe and the result of trying nvcc are kept.
CACHE=$BUILD

# unusable CAUSE REMEDY_LINE...   The cause goes into a CMake list, so it has no semicolon.
unusable() {
  local IFS=$'\n'
  GPU_IS_UNUSABLE=ON GPU_CODE='' NO_GPU=$1 REMEDY="${*:2}"
}

# installer_or ADVICE   prints the command that mends it, or advice where the installer does not run
installer_or() {
  if installer_covers_system; then echo setup/ubuntu.sh; else echo "# $1"; fi
}

install_command() {
  if command -v apt-get >/dev/null; then echo "sudo apt-get install $*"; else echo "# Install $*."; fi
}

# With no compiler for the probe, nvidia-smi tells most of the same, in the probe's words.
ask_smi() {
  local cards capability version mib uuid address name is_first=1
  if ! cards=$(smi_query compute_cap,driver_version,memory.total,uuid,pci.bus_id,name); then
    if [[ -n $(driver_library) || -e $WSL_LIBRARIES/libcuda.so.1 ]]; then echo error unknown; else echo no-driver; fi
    return
  fi
  while IFS='|' read -r capability version mib uuid address name; do
    [[ $capability =~ ^[0-9]+\.[0-9]$ && $version =~ ^[0-9]+\. ]] || continue
    [[ $mib =~ ^[0-9]+$ ]] || mib=0
    [[ -z $is_first ]] || echo "gpu ${capability/./} $(cuda_of_driver "$version") $name"
    echo "card ${capability/./} $mib 0 $uuid ${address#0000} - - $name"
    is_first=''
  done <<<"$cards"
  [[ -z $is_first ]] || echo error unknown
}

ask_driver() {
  local probe=$CACHE/probe-gpu-$HOSTTYPE status=0
  if [[ ! -s $probe || ! $probe -nt scripts/probe_gpu.cpp ]]; then
    mkdir -p "$CACHE"
    "$CXX" -std=c++17 scripts/probe_gpu.cpp -o "$probe.$$" -ldl 2>/dev/null || { ask_smi && return; }
    mv "$probe.$$" "$probe"
  fi
  timeout -k 5 60 "$probe" || status=$?
  case $status in
    0) ;;
    124 | 137) echo error timeout ;;
    *) echo error unknown ;;
  esac
}

# The first half of detect_gpu: is there a card, and does its driver answer?
detect_driver() {
  local answer detail
  GPU_NAME='' GPU_CODE='' NO_GPU='' REMEDY='' GPU_IS_UNUSABLE=OFF NVCC='' NVCC_VERSION=''
  ARCHITECTURE='' DRIVER_CUDA='' DRIVER_SAYS=''
  read_system
  case ${GPU:-auto} in
    auto | required) ;;
    off) NO_GPU='GPU=off was given' && return ;;
    *) fail 2 "GPU must be auto, off or required, not '$GPU'." ;;
  esac
  DRIVER_SAYS=$(ask_driver)
  read -r answer detail DRIVER_CUDA GPU_NAME <<<"$DRIVER_SAYS"
  if [[ $answer == gpu ]]; then
    ARCHITECTURE=$detail
  elif has_nvidia_card; then
    ARCHITECTURE=$(architecture_on_bus)
    explain_driver "$answer" "$detail"
  else
    NO_GPU='no NVIDIA card was found'
  fi
}

detect_gpu() {
  detect_driver
  if [[ -n $GPU_NAME ]]; then
    choose_toolkit
  elif [[ ${GPU:-} != off ]]; then
    find_nvcc
  fi
}
