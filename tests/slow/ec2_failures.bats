#!/usr/bin/env bats
# What stands in the way of `up`, and the way on from each, through the real AWS CLI against moto.
# shellcheck disable=SC2016  # Dollar signs in single quotes are prices.

load ../shell/ec2/moto

setup_file() { start_moto; }
setup() { load_world empty; }

nothing_was_made() { has 0 . && [[ ! -e .warpup/ec2 ]]; }

@test "no credentials" {
  unset AWS_ACCESS_KEY_ID AWS_SECRET_ACCESS_KEY
  run ec2 up --yes
  ends_with 4 "has no credentials" "aws configure"
  run ec2 up --yes --profile "my school"
  ends_with 4 "no profile called 'my school'"
  nothing_was_made
}

@test "credentials that are wrong, expired or too weak" {
  for pair in "InvalidClientTokenId:does not accept your credentials" "ExpiredToken:session has expired" \
    "AccessDenied:not allowed to run 'sts get-caller-identity'"; do
    relent
    refuse GetCallerIdentity "${pair%:*}"
    run ec2 up --yes
    ends_with 4 "${pair#*:}" help:
  done
}

@test "a type that does not exist, or that AWS says has no NVIDIA GPU" {
  run ec2 up --yes --type g4dn.huge
  ends_with 2 "no instance type called g4dn.huge" "g4dn.xlarge (T4)"
  # As if the name gave nothing away.
  sed -i '/g4ad/d' setup/ec2/catalog.sh
  run ec2 up --yes --type g4ad.xlarge
  ends_with 2 "has no whole NVIDIA GPU"
  nothing_was_made
}

@test "no default VPC, and a type that no zone offers" {
  refuse DescribeSubnets Nothing
  refuse DescribeVpcs Nothing
  run ec2 up --yes
  ends_with 4 "no default VPC in us-east-1" "aws ec2 create-default-vpc --region us-east-1"
  relent
  refuse DescribeInstanceTypeOfferings Nothing
  run ec2 up --yes
  ends_with 4 "offers no g4dn.xlarge"
  nothing_was_made
}

@test "no quota: up says how to ask, and quota asks once" {
  echo default >"$WORLD/quota"
  run ec2 up --yes --seats 3
  ends_with 4 "is 0 vCPUs" "'setup/ec2.sh quota --request --region us-east-1 --seats 3'"
  nothing_was_made
  echo 4 >"$WORLD/quota"
  run ec2 quota --request --region us-east-1 --seats 3 --yes
  ends_with 0 "Running On-Demand G and VT instances" "Requested 12 vCPUs"
  run ec2 quota --request --seats 3 --yes
  ends_with 0 "12 vCPUs, which AWS has not decided"
  called 1 '^RequestServiceQuotaIncrease us-east-1 .*L-DB2E81BA.*: 12'
}

@test "quota counts what else is running, and reading it requests nothing" {
  echo 4 >"$WORLD/quota"
  tell_aws neighbor 0123abcd
  run ec2 quota
  ends_with 0 "4 vCPUs, with 4 in use" "needed     8 vCPUs" "That is not enough"
  called 0 ^RequestServiceQuotaIncrease
}

@test "nothing is made without a yes, and a price that cannot be read comes from the table" {
  refuse GetProducts AccessDeniedException
  run answering n ec2 up
  ends_with 1 '$0.54 an hour' "January 2026" "nothing was rented"
  run ec2 up </dev/null
  ends_with 2 "pass --yes"
  nothing_was_made
}

@test "an address look-up that answers nonsense opens nothing" {
  echo '<html>Sign in to the Wi-Fi</html>' >"$WORLD/my-address"
  run ec2 up --yes
  ends_with 4 "could not learn this machine's public address" --allow-from
  nothing_was_made
}

@test "a disk that is too small for the image" {
  run ec2 up --yes --type g5g.xlarge --image deep-learning --disk 60
  ends_with 2 "too small for this image, which takes 75" "--disk 95"
}

@test "no capacity in any zone, and down after that half of an up" {
  refuse RunInstances InsufficientInstanceCapacity
  run ec2 up --yes
  ends_with 1 "no on-demand g4dn.xlarge free in us-east-1" "another --type" "ec2.sh down"
  (($(grep -o 'SubnetId=[^ ]*' "$WORLD/calls" | sort -u | wc -l) > 1))
  has 2 '^(group|key) '
  run ec2 down
  ends_with 0 "costs nothing more"
  nothing_was_made
}

@test "a launch whose answer is lost is not made twice, even if AWS does not list it yet" {
  refuse RunInstances Lost
  refuse DescribeInstances Nothing "Filter.1.Name=tag:warpup-id"
  run ec2 up --yes
  ends_with 1 "never answered the last launch" "ec2.sh status"
  has 1 ^instance
  relent
  refuse DescribeInstances Nothing "Filter.1.Name=tag:warpup-id"
  touch "$WORLD/relent-at-RunInstances"
  run ec2 up --yes
  ends_with 0 "The kit is built"
  called 2 ^RunInstances
  has 1 ^instance
}

@test "an instance that is out of reach is stopped, and up goes on from each failure" {
  touch "$WORLD/ssh-is-blocked"
  run ec2 up --yes
  ends_with 1 "cannot reach" "Some networks block SSH" "No instance is running now"
  has 1 '^instance .* stopped '

  mv "$WORLD/ssh-is-blocked" "$WORLD/apt-is-broken"
  run ec2 up --yes
  ends_with 1 "E: Unable to locate package" "No instance is running now"
  has 1 '^instance .* stopped '
  grep -q 'enable .*warpup-watchdog.timer' "$(disk_of)/systemctl.log"

  rm "$WORLD/apt-is-broken"
  echo mine >"$(kit_on)/lessons/05-one-block/exercise.cu"
  run ec2 up --yes
  ends_with 0 "The kit is built"
  holds "$(kit_on)/lessons/05-one-block/exercise.cu" mine
  called 1 ^RunInstances
}
