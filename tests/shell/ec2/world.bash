# shellcheck shell=bash
# A small checkout on a pretend laptop. Loading this file replaces aws, curl and ssh with stand-ins,
# for the test and for every script that it starts.

STAND_INS=$(cd "${BASH_SOURCE[0]%/*}" && pwd)
KIT=${STAND_INS%/tests/shell/ec2}
# shellcheck source=tests/shell/common.bash
source "$KIT/tests/shell/common.bash"
export WORLD=$BATS_FILE_TMPDIR/world
TREE="$WORLD/my 100% café"

if [[ $PATH != *"$STAND_INS/bin:"* ]]; then
  REAL_SSH=$(type -P ssh) REAL_CURL=$(type -P curl) REAL_SLEEP=$(type -P sleep) || true
  export REAL_SSH REAL_CURL REAL_SLEEP OUTER_PATH=$PATH PATH=$STAND_INS/bin:$PATH
fi
# The PATH alone is not enough: pyenv, for one, puts its own aws in front. A function outranks them all.
aws() { "$STAND_INS/bin/aws" "$@"; }
curl() { "$STAND_INS/bin/curl" "$@"; }
ssh() { "$STAND_INS/bin/ssh" "$@"; }
export -f aws curl ssh
export STAND_INS
unset AWS_PROFILE AWS_DEFAULT_PROFILE AWS_REGION AWS_SESSION_TOKEN AWS_ROLE_ARN AWS_WEB_IDENTITY_TOKEN_FILE "${!AWS_CONTAINER_@}" "${!AWS_ENDPOINT_@}"
export AWS_EC2_METADATA_DISABLED=true AWS_ACCESS_KEY_ID=testing AWS_SECRET_ACCESS_KEY=testing AWS_DEFAULT_REGION=us-east-1
export AWS_CONFIG_FILE=/dev/null AWS_SHARED_CREDENTIALS_FILE=/dev/null BOTO_CONFIG=/dev/null AWS_MAX_ATTEMPTS=1 no_proxy=127.0.0.1

# The installer and the build are stand-ins too. The first wants one reboot, as with a new driver.
# shellcheck disable=SC2016  # for the instance to expand
make_checkout() {
  mkdir -p "$TREE"/{setup,scripts,lessons/05-one-block,build,.git,.deps}
  cp -R "$KIT"/setup/ec2{,.sh} "$TREE/setup/"
  cp "$KIT/scripts/lessons.sh" "$TREE/scripts/"
  touch "$TREE"/lessons/05-one-block/{main.cpp,exercise.hpp,lesson.json}
  echo starter | tee "$TREE"/{lessons/05-one-block/exercise.cu,lessons/05-one-block/starter.cu} >/dev/null
  echo private | tee "$TREE"/{build/program,.git/config,.deps/header,.env,old.pem} >/dev/null
  printf 'doctor:\n\t@echo doctor >>"$$WARPUP_ROOT/steps"\n' >"$TREE/Makefile"
  echo 'echo "build GPU=$GPU $*" >>"$WARPUP_ROOT/steps"' >"$TREE/scripts/build.sh"
  cat >"$TREE/setup/ubuntu.sh" <<'INSTALLER'
echo "ubuntu.sh $*" >>"$WARPUP_ROOT/steps"
[[ ! -e $WORLD/during-setup ]] || source "$WORLD/during-setup"
[[ ! -e $WORLD/apt-is-broken ]] || { echo 'E: Unable to locate package' && exit 1; }
grep -q again "$WARPUP_ROOT/boot-id" || exit 5
INSTALLER
}

new_world() {
  mkdir -p "$WORLD"
  find "$WORLD" -mindepth 1 -maxdepth 1 ! -name port -exec rm -rf {} +
  mkdir "$WORLD/disks"
  touch "$WORLD"/{calls,refuse,account}
  echo 64 >"$WORLD/quota"
  echo 203.0.113.5 >"$WORLD/my-address"
  make_checkout
  cd "$TREE" || return
}

ec2() { HOME=$WORLD "${EC2:-setup/ec2.sh}" "$@"; }

# answering REPLIES COMMAND...   types a line for each word of REPLIES
answering() { tr ' ' '\n' <<<"$1" | "${@:2}"; }

# holds FILE TEXT
holds() { [[ $(<"$1") == "$2" ]] || { echo "$1 holds '$(<"$1")', not '$2'" && return 1; }; }
