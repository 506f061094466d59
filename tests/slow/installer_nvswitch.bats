#!/usr/bin/env bats
# Machines whose GPUs are joined by NVSwitch, where CUDA needs Fabric Manager: the installer and the doctor.

load ../shell/helpers

doctor() { run bash scripts/doctor.sh; }

server_with() { bare_machine ubuntu 24.04 && plug_in_nvswitch_board "$1"; }

works_after_a_reboot() {
  reboot_machine
  doctor
  ends_with 0 "All is well"
}

@test "a new driver gets Fabric Manager in its own version, not the newest, and a second run changes nothing" {
  server_with H100
  before=$(snapshot)
  installer --dry-run
  ends_with 0 "install Fabric Manager" "systemctl enable nvidia-fabricmanager"
  [[ $(snapshot) == "$before" ]]
  installer --yes
  ends_with 0 "All is well"
  changed ' nvidia-fabricmanager=595.10.01-1ubuntu1$'
  never_changed nvlsm
  works_after_a_reboot
  before=$(snapshot)
  installer </dev/null
  ends_with 0 "All is well"
  [[ $(snapshot) == "$before" ]]
}

@test "B200s also get the subnet manager and its kernel modules, also when the driver needs a reboot first" {
  server_with B200 && held_by nouveau
  installer --yes
  ends_with 5 "free the card from nouveau"
  works_after_a_reboot
  rm -r "$ROOT"/{run/fabric-is-up,opt/nvidia/nvlsm,sys/module/ib_umad} && has_package nvlsm config-files
  doctor
  ends_with 4 "nvlsm is not installed"
  installer --yes
  ends_with 0 "All is well"
}

@test "Ubuntu's driver gets Ubuntu's Fabric Manager, from multiverse" {
  server_with H100 && turn_on_secure_boot
  put /etc/apt/sources.list.d/ubuntu.sources 'Components: main restricted universe'
  installer --yes
  ends_with 0 "All is well"
  changed ' nvidia-fabricmanager-580=580.10.01-0ubuntu0.24.04.1$'
}

@test "an older driver is kept and gets its Fabric Manager, although nvidia-smi works without one" {
  server_with H100 && working_driver 570.10.01
  installer --yes
  ends_with 0 "keep 570.10.01" "All is well"
  changed ' nvidia-fabricmanager-570=570.10.01-1$'
}

@test "a Fabric Manager that is missing, of another version, or stopped is named and mended" {
  server_with H100 && working_driver 595.91.07 && add_compiler g++ 13 && add_toolkit 13.2.51
  doctor
  ends_with 4 "Fabric Manager, which is not installed" setup/ubuntu.sh
  add_fabric_manager 620.10.01
  doctor
  ends_with 4 "driver's version, 595.91.07, and the one that is installed is 620.10.01"
  installer --yes
  ends_with 0 "All is well"
  rm "$ROOT/run/fabric-is-up" && : >"$STATE/changes"
  doctor
  ends_with 4 "which is not running" "sudo systemctl enable --now nvidia-fabricmanager"
  installer --yes
  ends_with 0 "keep Fabric Manager 595.91.07" "All is well"
  never_changed apt-get
  rm "$ROOT/run/fabric-is-up" && in_a_container
  doctor
  ends_with 4 "this container's host"
}

@test "a Fabric Manager that would replace the driver is not installed" {
  server_with H100 && working_driver 535.10.01
  installer --yes
  ends_with 1 "no Fabric Manager for the driver 535.10.01"
  never_changed fabricmanager
}

@test "a Fabric Manager that does not start is named" {
  server_with H100 && working_driver 595.91.07 && add_fabric_manager 595.91.07
  fake systemctl "[[ \$1 != restart ]]"
  installer --yes
  ends_with 1 "Fabric Manager does not start" journalctl
}

@test "a machine where CUDA works without Fabric Manager is left alone" {
  server_with H100 && working_driver 535.10.01 && put /run/fabric-is-up
  installer --yes
  ends_with 0 "All is well"
  never_changed fabricmanager
}

@test "machines with no switch get no Fabric Manager" {
  bare_machine ubuntu 24.04 && plug_in_card H100 && plug_in_card H100
  plug_in_device 0x10de 0x068000 0x03ef # the network adapter of an old NVIDIA chipset
  installer --dry-run
  ends_with 0 nvidia-open
  never_says Fabric
  remove_cards && plug_in_card 5090 && plug_in_card 5090 && plug_in_device 0x15b3 0x020700 0x1021
  installer --dry-run
  ends_with 0 nvidia-open
  never_says Fabric
}
