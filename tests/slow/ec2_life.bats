#!/usr/bin/env bats
# One person's instance from `up` to `down`, through the real AWS CLI against moto.
# shellcheck disable=SC2016  # Dollar signs in single quotes are the point here.

load ../shell/ec2/moto

EXERCISE=lessons/05-one-block/exercise.cu

setup_file() { start_moto && start_with_up running; }
setup() { load_world running; }

@test "up shows AWS's price, builds the kit across a reboot, and ends with the line to connect" {
  run cat "$WORLD/up.txt"
  ends_with 0 "NVIDIA T4" '$0.71 an hour' "ubuntu@$(address_of)"
  [[ ${lines[-1]} == "  setup/ec2.sh ssh" ]]
  holds "$(disk_of)/steps" $'ubuntu.sh --yes\nubuntu.sh --yes\ndoctor\nbuild GPU=required demo warpup'
  holds "$(kit_on)/$EXERCISE" starter
}

@test "the instance is encrypted, needs IMDSv2, stops itself, and lets in only our SSH" {
  for wanted in InstanceType=g4dn.xlarge ImageId=ami-0000000a Ebs.Encrypted=true Ebs.VolumeSize=40 HttpTokens=required ShutdownBehavior=stop; do
    called 1 "^RunInstances .*$wanted( |$)"
  done
  has 1 '^instance .* 22-22:203.0.113.5/32 '
  has 4 .
  has 4 "warpup-id=$(sed -n 's/^ID=//p' .warpup/ec2/settings)"
  sed -n 's/^RunInstances .*UserData=\([^ ]*\).*/\1/p' "$WORLD/calls" | base64 -d | grep -q 'IDLE_MINUTES=30 MOST_HOURS=4'
}

@test "the key is private, and neither it nor other secrets are uploaded" {
  [[ $(stat -c %a .warpup/ec2 .warpup/ec2/keys/seat-01.key) == $'700\n600' ]]
  run grep -rlE '^private$|^-----BEGIN' "$(disk_of)"
  ends_with 1
}

@test "a second up makes no second instance, and leaves the work alone" {
  echo mine >"$(kit_on)/$EXERCISE"
  run ec2 up
  ends_with 0 "running already"
  called 1 ^RunInstances
  holds "$(kit_on)/$EXERCISE" mine
  run ec2 up --type g5.xlarge
  ends_with 2 "its type is g4dn.xlarge, not g5.xlarge"
  run ec2 up --region eu-west-1
  ends_with 2 "this checkout is using us-east-1"
}

@test "a command waits its turn, but a dead one's lock is no obstacle" {
  ln -s $$ .warpup/ec2.lock
  run ec2 up
  ends_with 1 "another setup/ec2.sh is at work"
  ln -sfn 4194305 .warpup/ec2.lock
  run ec2 sync
  ends_with 0 "nothing new"
  [[ ! -L .warpup/ec2.lock ]]
}

@test "ssh runs a command in the kit, with its words and its exit code intact" {
  run ec2 ssh -- sh -c 'printf "[%s]" "${PWD##*/}" "$@"; exit 3' - "it's & \\" '$(touch made)' ''
  ends_with 3 "[warpup][it's & \\][\$(touch made)][]"
}

@test "sync copies each side's changes to the other, and backs up what it replaces" {
  odd="-a \"b\" \\n \$(c) é.cu"
  echo theirs | tee "$(kit_on)/$EXERCISE" "$(kit_on)/$odd"
  echo '# ours' >>Makefile
  rm scripts/build.sh
  run ec2 sync
  ends_with 0 "Sent 1 file" "Fetched 3 files"
  holds "$EXERCISE" theirs
  holds "./$odd" theirs
  holds .warpup/sync-backups/*/"$EXERCISE" starter
  cmp Makefile "$(kit_on)/Makefile"
  [[ -e scripts/build.sh && -e $(echo "$(kit_on)"/.warpup/sync-backups/*/Makefile) ]]
  echo starter >"$EXERCISE"
  run ec2 sync
  ends_with 0 "Sent 1 file"
  holds "$(kit_on)/$EXERCISE" starter
}

@test "a file changed on both sides stays until push or pull decides, and the loser is kept" {
  echo ours >"$EXERCISE"
  echo theirs >"$(kit_on)/$EXERCISE"
  run ec2 sync
  ends_with 1 "Both sides have changed" "$EXERCISE" "sync push"
  holds "$EXERCISE" ours
  holds "$(kit_on)/$EXERCISE" theirs
  holds .warpup/sync-backups/*/from-instance/"$EXERCISE" theirs
  ec2 sync push
  holds "$(kit_on)/$EXERCISE" ours
  holds "$(kit_on)"/.warpup/sync-backups/*/"$EXERCISE" theirs

  echo ours again >"$EXERCISE"
  echo theirs again >"$(kit_on)/$EXERCISE"
  ec2 sync pull
  holds "$EXERCISE" "theirs again"
  holds .warpup/sync-backups/*/"$EXERCISE" "ours again"
}

@test "progress and backups reach the other side, and replace nothing of its own" {
  mkdir -p .warpup/{backups/05-a,backups/05-both,elsewhere} "$(kit_on)"/.warpup/backups/05-{b,both}
  echo ours | tee .warpup/{progress,backups/05-{a,both}/exercise.cu}
  echo theirs | tee "$(kit_on)"/.warpup/{progress,backups/05-{b,both}/exercise.cu}
  echo earlier >.warpup/elsewhere/i-gone
  ec2 sync
  echo "theirs again" >"$(kit_on)/.warpup/progress"
  ec2 sync pull
  holds .warpup/progress ours
  holds ".warpup/elsewhere/$(instance_of)" "theirs again"
  holds .warpup/backups/05-b/exercise.cu theirs
  holds .warpup/backups/05-both/exercise.cu ours
  holds "$(kit_on)/.warpup/progress" "theirs again"
  holds "$(kit_on)/.warpup/elsewhere/laptop" ours
  holds "$(kit_on)/.warpup/elsewhere/i-gone" earlier
  holds "$(kit_on)/.warpup/backups/05-a/exercise.cu" ours
  [[ ! -e .warpup/elsewhere/laptop && ! -e $(kit_on)/.warpup/ec2 ]]
}

@test "a download that is cut short changes nothing" {
  echo theirs >"$(kit_on)/$EXERCISE"
  touch "$WORLD/cut-downloads"
  run ec2 sync
  ends_with 1 "could not fetch"
  holds "$EXERCISE" starter
}

@test "stop keeps the disk, and start finds the new address and sets new limits, each after waiting for AWS" {
  tell_aws pending "$(instance_of)"
  run ec2 stop
  ends_with 0 '$3.20 a month'
  has 1 '^instance .* stopped '
  run ec2 ssh
  ends_with 1 "the instance is stopped" "ec2.sh start"
  tell_aws stopping "$(instance_of)"
  run ec2 start --hours 6
  ends_with 0 "6 hours after each start" "ubuntu@$(address_of)"
  has 1 '^instance .* running '
  holds "$(disk_of)/etc/warpup-watchdog.conf" $'IDLE_MINUTES=30\nMOST_HOURS=6'
}

@test "status tells that an instance stopped itself, and a refused start says why" {
  tell_aws Client.InstanceInitiatedShutdown "$(instance_of)"
  run ec2 status
  ends_with 0 "stopped   it stopped itself" '$3.20 a month'
  refuse StartInstances InsufficientInstanceCapacity
  run ec2 start
  ends_with 1 "no on-demand g4dn.xlarge free" "Your work is safe"
}

@test "status counts the time across the end of a month and of a year" {
  # shellcheck source=setup/ec2/commands/status.sh
  source setup/ec2/commands/status.sh
  # shellcheck disable=SC2317  # minutes_since calls it
  since() (date() { echo 2028-03-01T00:09; } && minutes_since "$1")
  [[ $(since 2028-02-28T23:08:59+00:00) == 1501 && $(since 2027-12-31T00:09:00.000Z) == $((61 * 1440)) ]]
}

@test "when our address changes the rule follows it, until allow fixes the list" {
  echo 198.51.100.9 >"$WORLD/my-address"
  run ec2 ssh -- true
  ends_with 0 "changed from 203.0.113.5 to 198.51.100.9"
  has 1 '^group [^ ]* 22-22:198.51.100.9/32 '
  run ec2 allow 192.0.2.0/24
  ends_with 0 "warning: this machine (198.51.100.9) is not among"
  run ec2 ssh -- true
  ends_with 1 "SSH is open to 192.0.2.0/24" "ec2.sh allow"
  has 1 '^group [^ ]* 22-22:192.0.2.0/24 '
}

@test "down starts a stopped instance to fetch all the work, and removes everything" {
  echo theirs >"$(kit_on)/$EXERCISE"
  echo beside >"$(kit_on)/../my.cu"
  tell_aws Client.InstanceInitiatedShutdown "$(instance_of)"
  run answering 'y y' ec2 down
  ends_with 0 "Fetch the work first?" "costs nothing more"
  has 0 .
  holds "$EXERCISE" theirs
  [[ $(tar -xzOf .warpup/fetched/*/*.tar.gz ./my.cu) == beside && ! -e .warpup/ec2 ]]
}

@test "down removes nothing without a yes, or when the work cannot be fetched" {
  run answering 'n n' ec2 down
  ends_with 1 "Every file on it is lost" "nothing was removed"
  tell_aws Client.InstanceInitiatedShutdown "$(instance_of)"
  touch "$WORLD/cut-downloads"
  run ec2 down --yes
  ends_with 1 "nothing was removed" --no-fetch
  has 4 .
  has 1 '^instance .* stopped '
}

@test "with another account's credentials, down does not claim that all is gone" {
  sed -i 's/^ACCOUNT=.*/ACCOUNT=999999999999/' .warpup/ec2/settings
  refuse DescribeInstances Nothing
  run ec2 down --yes
  ends_with 4 "in AWS account 999999999999"
  [[ -e .warpup/ec2/keys/seat-01.key ]]
}

@test "after the checkout is lost, the instance can be found and removed, and others' things stay" {
  id=$(sed -n 's/^ID=//p' .warpup/ec2/settings)
  rm -r .warpup
  tell_aws neighbor "${id}0"
  grep -v "warpup-id=$id\b" "$WORLD/account" >"$WORLD/others"
  (($(wc -l <"$WORLD/others") >= 4))
  AWS_DEFAULT_REGION=eu-west-1 run ec2 status --everywhere
  ends_with 0 "in us-east-1" "ID $id  i-"
  run ec2 down --id "$id" --yes
  ends_with 2 "cannot be fetched" --no-fetch
  run ec2 down --id "$id" --yes --no-fetch
  ends_with 0 "costs nothing more"
  diff "$WORLD/others" "$WORLD/account"
}
