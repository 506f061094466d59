# shellcheck shell=bash
# make goes by the times of files, which lie after a restore, on a network disk, or within one tick
# of a coarse clock. So a lesson's program is trusted only while its sources are, byte for byte, what
# it was built from. Then FOLDER/stages/lessonNN/compiled is a copy of that exercise.

# Of LESSON. The time of the last change, which no tool can set back, shows an edit that was undone.
describe_sources() {
  find -L "lessons/$LESSON" -maxdepth 1 -type f ! -name '.*' \( -name '*.cu' -o -name '*.cpp' -o -name '*.h' -o -name '*.cuh' -o -name '*.hpp' \) \
    -printf '%f %C@\n' -exec cksum {} + 2>&1 | sort || true
}

# each_lesson FUNCTION FOLDER TARGET...   calls FUNCTION FOLDER PROGRAM EXERCISE for the lessons' targets
each_lesson() {
  local target status=0
  for target in "${@:3}"; do
    [[ $target =~ ^lesson([0-9][0-9])(-|$) ]] || continue
    find_lesson "${BASH_REMATCH[1]}" || continue
    "$1" "$2" "lesson$NUMBER" "$EXERCISE" || status=1
  done
  return "$status"
}

require_exercise() {
  [[ -e $3 ]] || fail 2 "$3 is missing. \`make reset${2#lesson}\` brings back the starter."
}

# has_newer_header STAGE   Whether a header from any folder has changed since STAGE/sources was written.
has_newer_header() {
  local list words word headers=()
  for list in "$1"/*.o.d; do
    [[ -e $list ]] || continue
    # shellcheck disable=SC2162  # The backslashes in a compiler's list escape spaces and line ends.
    read -a words <"$list" || true
    for word in "${words[@]}"; do [[ $word != /* || $word == /usr/* || $word == *: ]] || headers+=("$word"); done
  done
  ((${#headers[@]} > 0)) && [[ -n $(find -L "${headers[@]}" -maxdepth 0 -cnewer "$1/sources" 2>/dev/null) ]]
}

# The time of STAGE/sources is when the latest build began.
discard_if_stale() {
  local stage=$1/stages/$2 sources
  sources=$(describe_sources)
  if [[ -e $stage/compiled && -e $stage/sources && $(<"$stage/sources") == "$sources" ]] && ! has_newer_header "$stage"; then
    touch "$stage/sources"
    return
  fi
  mkdir -p "$stage"
  rm -f "$stage"/{compiled,compiling,*.o} "$1/bin/$2"{,-check}
  { echo "$sources" >"$stage/sources" && cat "$3" >"$stage/compiling"; } || fail 4 "cannot copy $3 into $stage."
}

is_unchanged() { [[ $(<"$1/stages/$2/sources") == "$(describe_sources)" ]]; }

vouch_for() { [[ ! -e $1/stages/$2/compiling ]] || mv "$1/stages/$2"/{compiling,compiled}; }

# build_fresh BUILD_FUNCTION FOLDER TARGET...   builds again if a file is saved meanwhile
build_fresh() {
  local try status
  for try in 1 2 3 4 5; do
    status=0
    each_lesson discard_if_stale "${@:2}" || return 1
    "$@" || status=$?
    if each_lesson is_unchanged "${@:2}"; then
      ((status != 0)) || each_lesson vouch_for "${@:2}"
      return "$status"
    fi
    ((try == 5)) || say "A file was saved during the build; building again."
  done
  fail 4 "the lesson's files keep changing. Try again when they are saved."
}
