#!/usr/bin/env bats
# Finding the GPU, and building for it.

load helpers

@test "no GPU is fine" {
  run bash scripts/doctor.sh
  ends_with 0 "Every lesson can still be done"
}

@test "a card that cannot be used is named, with the cause" {
  plug_in_card
  run bash scripts/doctor.sh
  ends_with 4 "there is an NVIDIA card, but no driver"
  driver_says error 803
  run bash scripts/doctor.sh
  ends_with 4 "CUDA error 803"
  driver_says gpu 75 12 Tesla T4
  run bash scripts/doctor.sh
  ends_with 4 "the Tesla T4 works, but there is no nvcc"
  fake_nvcc 13.0.88
  run bash scripts/doctor.sh
  ends_with 4 "the driver is for CUDA 12, and the toolkit is 13.0.88"
  fake_nvcc 11.5.1
  run bash scripts/doctor.sh
  ends_with 4 "CUDA 11.5.1 is too old"
  fake_nvcc 12.8.1 'echo "error: unsupported GNU version"; exit 1'
  run bash scripts/doctor.sh
  ends_with 4 "unsupported GNU version"
}

@test "the code is for the card, or PTX for a card newer than the toolkit" {
  fake_nvcc 13.0.88
  driver_says gpu 86 13 A10G
  run bash scripts/doctor.sh
  ends_with 0 sm_86
  driver_says gpu 120 13 RTX
  run bash scripts/doctor.sh
  ends_with 0 compute_90
  driver_says gpu 70 13 V100
  run bash scripts/doctor.sh
  ends_with 4 "cannot build for the V100"
}

@test "a folder made for another card or toolkit starts over" {
  fake_nvcc 13.0.88
  driver_says gpu 75 13 T4
  bash scripts/build.sh demo
  touch build/gpu/old
  bash scripts/build.sh demo
  [[ -e build/gpu/old ]]

  driver_says gpu 90 13 H100
  bash scripts/build.sh demo
  [[ ! -e build/gpu/old ]]
  grep -q WARPUP_GPU_CODE=sm_90 "$FAKES/cmake.log"

  touch build/gpu/old
  fake_nvcc 13.2.1
  bash scripts/build.sh demo
  [[ ! -e build/gpu/old ]]
}

@test "an unusable GPU reaches the programs, to be said loudly" {
  plug_in_card
  bash scripts/build.sh demo
  grep -q 'WARPUP_NO_GPU=there is an NVIDIA card, but no driver -DWARPUP_GPU_IS_UNUSABLE=ON' "$FAKES/cmake.log"
}

@test "GPU is auto, off or required" {
  run make demo GPU=required
  ends_with 2 "GPU=required, but no NVIDIA card was found"
  run make demo GPU=maybe
  ends_with 2 "GPU must be auto, off or required"
  fake_nvcc 13.0.88
  driver_says gpu 75 13 T4
  GPU=off bash scripts/build.sh demo
  [[ $(readlink build/current) == cpu ]]
}
