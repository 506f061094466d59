# shellcheck shell=bash
# What `up` shows before it asks.

# show_cost INSTANCES
show_cost() {
  if [[ -n $HOURLY ]]; then
    show cost "$(running_cost "$1") while running, so $(dollars "$1 * $HOURLY * $HOURS") for $(count "$HOURS" hour)"
    [[ -z ${PRICE_SOURCE:-} ]] || show '' "($PRICE_SOURCE, plus disk and address)"
  else
    show cost "UNKNOWN, and some types cost over \$50 an hour: see https://aws.amazon.com/ec2/pricing/on-demand/"
  fi
  show '' "$(stopped_cost "$1") while stopped, until you run '$SELF down'"
}

# show_plan INSTANCES
show_plan() {
  local system="Ubuntu $UBUNTU_RELEASE"
  [[ $IMAGE == ubuntu ]] || system="AWS's Deep Learning image of $system"
  show instance "$1 x $TYPE${CARD:+ ($CARD, $VCPUS vCPUs)}, $MARKET, in $REGION${ACCOUNT:+, account $ACCOUNT}"
  show system "$system, on an encrypted disk of $DISK GiB"
  show SSH "only from $(allowed_in_words)"
  show stops "by itself $(limits_in_words); the disk is kept"
  show_cost "$1"
  [[ $MARKET != spot ]] || say "note: AWS may stop a spot instance at any time. The disk is kept, but only AWS can then start it again."
  ! is_class || warn_about_class
}

warn_about_class() {
  local lesson suffix edited=''
  [[ $ALLOW != me ]] || say "note: only students who share your public address can connect. '--allow-from me,RANGE' or, later, '$SELF allow' lets in others."
  while read -r lesson suffix; do
    cmp -s "lessons/$lesson/"{starter,exercise}".$suffix" || edited="$edited $lesson"
  done < <(sh scripts/lessons.sh)
  [[ -z $edited ]] || say "note: every seat gets this checkout as it is, with your edits to the exercises in:$edited"
}
