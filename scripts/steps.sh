# shellcheck shell=bash
# Announces the steps of a long script, and lists their times when the script ends, even in failure.

STEP_NAME='' STEP_START=0 STEP_TIMES=''

end_step() {
  [[ -z $STEP_NAME ]] || STEP_TIMES+=$(printf '\n%6d s  %s' $((SECONDS - STEP_START)) "$STEP_NAME")
}

step() {
  end_step
  STEP_NAME=$1 STEP_START=$SECONDS
  printf '\n== %s\n' "$1"
  trap 'end_step; printf "%s\n%6d s  in all\n" "$STEP_TIMES" "$SECONDS"' EXIT
}
