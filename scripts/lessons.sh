# shellcheck shell=bash disable=SC2034  # The results are for the scripts that source this.
# Finds a lesson before anything is built. tools/lessons.cpp does the same for `warpup`.

LESSONS=(lessons/[0-9][0-9]-*/)
LESSONS=("${LESSONS[@]#lessons/}")
LESSONS=("${LESSONS[@]%/}")

# Sets LESSON to the name of the folder of the lesson with these two digits.
has_lesson() {
  for LESSON in "${LESSONS[@]}"; do [[ $LESSON != "$1"-* ]] || return 0; done
  return 1
}

# Prints the number that a mistyped one was meant to be, if there is any telling.
guess_number() {
  local digits=$1 lesson number
  for lesson in "${LESSONS[@]}"; do
    [[ ${#1} -lt 3 || $lesson != *"${1#[-_]}"* ]] || { echo "${lesson:0:2}" && return; }
  done
  ((${#1} > 2)) || { digits=${digits//[Oo]/0} && digits=${digits//[Il]/1}; }
  [[ ${digits//[^0123456789]/} =~ ^0*([0-9]{1,2}) ]] || return 0
  printf -v digits %02d "$((10#${BASH_REMATCH[1]}))"
  for number in "$digits" "${digits:1}${digits:0:1}"; do
    ! has_lesson "$number" || { echo "$number" && return; }
  done
  if [[ $digits < ${LESSONS[0]} ]]; then echo "${LESSONS[0]:0:2}"; else echo "${LESSONS[-1]:0:2}"; fi
}

# find_lesson VERB TYPED   Sets NUMBER to two digits, and LESSON.
find_lesson() {
  local guess advice="Say which, as in \`make ${1}05\`."
  if [[ $2 =~ ^[0123456789]{1,2}$ ]]; then
    printf -v NUMBER %02d "$((10#$2))"
    ! has_lesson "$NUMBER" || return 0
  fi
  guess=$(guess_number "$2")
  [[ -z $guess ]] || advice="Did you mean \`make $1$guess\`?"
  [[ $1$2 != lessons ]] || advice="\`make progress\` lists them with their titles."
  fail 2 "there is no lesson '$2'. The lessons are: ${LESSONS[*]%%-*}"$'\n'"$advice"
}

# Prints the path of LESSON's exercise. That may be missing, so it is the starter that has the suffix.
exercise_path() {
  local suffix
  for suffix in cu cpp; do
    [[ ! -e lessons/$LESSON/starter.$suffix ]] || { echo "lessons/$LESSON/exercise.$suffix" && return; }
  done
}
