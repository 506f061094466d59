#!/usr/bin/env bats
# An `up` that fails or is interrupted leaves no instance running, and removes nothing.
# shellcheck disable=SC2016  # Dollar signs in single quotes are for the instance to expand.

load ../shell/ec2/moto

EXERCISE=lessons/05-one-block/exercise.cu

setup_file() { start_moto && start_with_up running; }
setup() { load_world empty; }

# Runs `up` as a terminal would, in a process group of its own, which $WORLD/group names.
up_in_a_terminal() {
  HOME=$WORLD setsid --wait env --default-signal bash -c 'echo $$ >"$WORLD/group" && exec setup/ec2.sh up --yes "$@"' - "$@"
}

# during_setup LINE   The instance runs this line before it installs the driver.
during_setup() { echo "$1" >"$WORLD/during-setup"; }

# all_are_stopped NUMBER
all_are_stopped() { has "$1" '^instance .* stopped ' && has "$1" ^instance && called 0 '^(Terminate|Delete|Cancel)'; }

@test "one seat that fails stops the whole class" {
  during_setup 'mkdir "$WORLD/first" 2>/dev/null && exit 1'
  run ec2 up --yes --seats 2 --spot
  ends_with 1 "ready: 1 of 2" "No instance is running now"
  all_are_stopped 2
  [[ $(grep -c ,stopped, .warpup/ec2/roster.csv) == 2 ]]
}

@test "Ctrl-C during a launch stops the instance whose ID never arrived, and a second Ctrl-C does not prevent it" {
  echo INT | tee "$WORLD"/signal-at-{Run,Stop}Instances
  run up_in_a_terminal --seats 2
  ends_with 130 "No instance is running now"
  all_are_stopped 1
  [[ ! -e $WORLD/signal-at-StopInstances && ! -L .warpup/ec2.lock ]]
}

@test "a terminal that is closed during the setup stops the instance" {
  echo 96 >"$WORLD/quota"
  during_setup 'kill -HUP -- "-$(<"$WORLD/group")"'
  # Nothing can be written any more once the first lines have been read.
  up_in_a_terminal --type p4d.24xlarge 2>&1 | sed '/^Installing what/q'
  all_are_stopped 1
}

@test "an instance is stopped even if AWS cannot list it" {
  refuse DescribeInstances RequestLimitExceeded "Filter.1.Name=tag:warpup-id"
  run ec2 up --yes
  ends_with 1 "too many requests" "No instance is running now"
  all_are_stopped 1
}

@test "an instance that is still starting is stopped once it has started" {
  refuse StopInstances IncorrectInstanceState
  touch "$WORLD/relent-after-StopInstances"
  echo TERM >"$WORLD/signal-at-RunInstances"
  run up_in_a_terminal
  ends_with 143 "No instance is running now"
  all_are_stopped 1
  called 2 ^StopInstances
}

@test "what a spot request launches in place of a lost instance is stopped too" {
  mkfifo "$WORLD"/{begun,terminated}
  during_setup 'echo >"$WORLD/begun" && read -r <"$WORLD/terminated"; exit 1'
  { read -r <"$WORLD/begun" && tell_aws terminate "$(instance_of)" && echo >"$WORLD/terminated"; } 3>&- &
  run ec2 up --yes --spot
  ends_with 1 "has lost its instance" "ec2.sh down"
  all_are_stopped 1
}

@test "when AWS refuses the stop, the instance is powered off over SSH, and nobody is told that it has stopped" {
  refuse StopInstances RequestExpired
  touch "$WORLD/apt-is-broken"
  run ec2 up --yes
  ends_with 1 "AWS did not stop $(instance_of)" RequestExpired "ec2.sh stop"
  [[ $output != *"No instance is running"* ]]
  grep -q ^poweroff "$(disk_of)/systemctl.log"
}

@test "an instance from before is stopped again if this up started it, and keeps its files" {
  load_world running
  echo mine >"$(kit_on)/$EXERCISE"
  tell_aws Client.InstanceInitiatedShutdown "$(instance_of)"
  echo INT >"$WORLD/signal-at-StartInstances"
  run up_in_a_terminal
  ends_with 130 "No instance is running now"
  all_are_stopped 1
  run ec2 up --yes
  ends_with 0 "The kit is built"
  has 1 '^instance .* running '
  holds "$(kit_on)/$EXERCISE" mine
}

@test "an instance that was in use runs on, unless its kit was never built, and others' instances are not touched" {
  load_world running
  tell_aws neighbor 0123abcd
  touch "$WORLD/ssh-is-blocked"
  run ec2 up --yes
  ends_with 1 "cannot reach" "except the 1"
  called 0 ^StopInstances
  rm .warpup/ec2/instances/*/ready
  run ec2 up --yes
  ends_with 1 "No instance is running now"
  has 1 '^instance .* stopped '
  has 1 '^instance .* running .*warpup-id=0123abcd'
}
