#!/usr/bin/env bats
# The installer on machines that get in its way, and after it has been cut short.

load ../shell/helpers

t4_machine() { bare_machine "${1:-ubuntu}" "${2:-24.04}" && plug_in_card; }

doctor_passes() {
  run bash scripts/doctor.sh
  ends_with 0 "sums are right"
}

# power_fails_in PACKAGE   runs the installer, and the pretend apt kills it halfway through that package
power_fails_in() {
  put /pretend/power-fails-in "$1"
  run bash -c "echo \$\$ >'$STATE/installer-pid'; exec bash setup/ubuntu.sh --yes"
  ends_with 137 "$1"
}

@test "it waits for a held lock, but not forever" {
  bare_machine ubuntu 24.04
  fake sleep true
  put /pretend/locked 1000
  installer --yes
  ends_with 1 "has been installing packages for 15 minutes" "held by process 812"
  put /pretend/locked 3
  has_package libc6 unpacked
  installer --yes
  ends_with 0 "Waiting for it" "Every lesson"
  changed '^dpkg .*--configure -a'
}

@test "it carries on after the power fails in each of its steps" {
  t4_machine
  for package in cmake nvidia-driver-pinning-595 nvidia-open cuda-toolkit-13-2; do power_fails_in "$package"; done
  put /pretend/free-kb 3000000 # the half that is there has taken its room
  installer --yes
  ends_with 0 "Finishing an installation" "595.10.01" "All is well"
  [[ $(grep -vc '^installed ' "$STATE/installed") == 0 && -z $(ls "$ROOT/var/lib/warpup") ]]
  [[ -e $ROOT/etc/profile.d/warpup-cuda.sh ]]
}

@test "a toolkit whose nvcc came before the failure is not taken for whole" {
  t4_machine && working_driver 595.91.07
  put /pretend/fills-disk cuda-toolkit-13-2
  installer --yes
  ends_with 1 "The disk is full" "run the same command again"
  grep 'No space left' "$TMPDIR"/warpup-setup-*.log
  rm "$STATE/fills-disk"
  add_toolkit 13.2.51
  installer --yes
  ends_with 0 "All is well"
  grep -x 'installed cuda-toolkit-13-2' "$STATE/installed"
}

@test "no network, and NVIDIA out of reach, are named; one dead source stops nothing" {
  t4_machine
  touch "$STATE"/{offline,nvidia-is-down,dead-source}
  installer --yes
  ends_with 1 "apt does not offer g++" "The network or a server is out of reach"
  rm "$STATE/offline"
  installer --yes
  ends_with 1 "the key of NVIDIA's repository could not be downloaded"
  rm "$STATE/nvidia-is-down"
  installer --yes
  ends_with 0 "Some package sources could not be read" "All is well"
}

@test "nouveau is put out, which takes a reboot" {
  t4_machine && held_by nouveau
  installer --yes
  ends_with 5 "a reboot is needed to free the card from nouveau"
  installer --yes
  ends_with 5 "installed but not running"
  reboot_machine
  doctor_passes
}

@test "Secure Boot on Ubuntu gets the signed modules, for later kernels too" {
  t4_machine && turn_on_secure_boot
  has_package linux-image-generic-hwe-24.04
  installer --yes
  ends_with 0 "Secure Boot is on" "CUDA 13.0.51" "All is well"
  changed 'linux-modules-nvidia-580-server-open-6.8.0-45-generic linux-modules-nvidia-580-server-open-generic-hwe-24.04 '
  never_changed 'dkms|pinning'
}

@test "Secure Boot on Debian takes enrolling a key" {
  t4_machine debian 12 && turn_on_secure_boot
  installer --yes
  ends_with 5 "sudo mokutil --import /var/lib/dkms/mok.pub"
  touch "$STATE/enrolled" && reboot_machine
  doctor_passes
}

@test "a driver that was upgraded needs only a reboot" {
  t4_machine && working_driver 580.95.05 && add_driver 595.91.07
  installer --yes
  ends_with 5 "to load the driver"
  never_changed 'install.*nvidia'
  reboot_machine
  doctor_passes
}

@test "a module that does not load gets one reboot, and not a second" {
  t4_machine
  touch "$STATE/module-is-broken"
  installer --yes
  ends_with 5 "to load the driver"
  reboot_machine
  installer --yes
  ends_with 1 "even after a reboot" "could not insert 'nvidia'"
}

@test "a new kernel gets the module of the driver that is there" {
  t4_machine && add_driver 580.95.05 unbuilt
  installer --yes
  ends_with 0 "580.95.05, for CUDA" "All is well"
  changed '^dkms autoinstall'
}

@test "a kernel whose headers are gone is replaced, and one with none at all is named" {
  t4_machine
  withdraw 'linux-headers-.*'
  installer --yes
  ends_with 1 "apt has no headers for the kernel 6.8.0-45-generic"
  rm "$STATE/withdrawn" && withdraw linux-headers-6.8.0-45-generic
  installer --yes
  ends_with 5 "into a newer kernel"
  changed 'linux-image-generic linux-headers-generic'
}

@test "Ubuntu 22.04 with a 6.x kernel gets gcc-12, which built that kernel" {
  t4_machine ubuntu 22.04 && runs_kernel 6.8.0-1032-aws gcc-12
  installer --dry-run
  ends_with 0 gcc-12
  rm "$ROOT/proc/version"
  installer --yes
  ends_with 0 "All is well"
  changed 'install.* gcc-12$'
}

@test "each kernel with headers gets its own compiler" {
  t4_machine && runs_kernel 6.14.0-27-generic gcc-14 && add_headers 6.5.0-45-generic gcc-12
  installer --yes
  ends_with 0 "All is well"
  never_changed gcc-13
}

@test "a kernel's compiler that apt does not offer is named before the driver is installed" {
  t4_machine && runs_kernel 6.17.0-061700-generic gcc-15
  installer --yes
  ends_with 1 "must be built with gcc-15"
  never_changed nvidia-open
}

@test "a driver whose build failed for want of the kernel's compiler is explained, and finished" {
  t4_machine ubuntu 22.04 && runs_kernel 6.8.0-45-generic gcc-12 && add_headers 6.8.0-45-generic gcc-12
  add_driver 595.91.07 unbuilt && has_package linux-headers-6.8.0-45-generic && has_package nvidia-dkms-open half-configured
  run bash scripts/doctor.sh
  ends_with 4 "Building it takes gcc-12" "install gcc-12 linux-headers-6.8.0-45-generic"
  installer --yes
  ends_with 0 "Finishing an installation" "All is well"
}

@test "the library that Ubuntu's toolkit brought gets the rest of its own driver" {
  t4_machine && add_driver_library 535.183.01 && has_package libnvidia-compute-535
  installer --yes
  ends_with 0 "the rest of driver 535" "CUDA 12.5.51" "All is well"
  never_changed pinning
}

@test "a damaged toolkit is installed again" {
  t4_machine && working_driver 595.91.07
  installer --yes
  touch "$ROOT/usr/local/cuda/bin/damaged"
  installer --yes
  ends_with 0 "--reinstall cuda-toolkit-13-2" "All is well"
}

@test "it is not done if the doctor does not pass" {
  t4_machine
  kernel_says 1 'wrong: 7 of 100003 sums'
  installer --yes
  ends_with 1 "the GPU gave wrong answers" "the doctor found the problem above"
}
