# shellcheck shell=bash
# Shows what a build prints, and tells a mistake in the code from trouble with the machine.

# What show_progress returns, besides 0. Of several, it returns the highest.
SAW_MISTAKE=1 SAW_NO_MEMORY=2 SAW_STOP=3 SAW_NO_SPACE=4

# A compiler quotes lines of the student's code, which may have any words in them. So each pattern is
# tied to the start or the end of a line.
BY_A_TOOL='^[^ :]+: .*'
SIGNALS='(Killed|Terminated|Hangup|CPU time limit exceeded)'
NO_SPACE="(No space left on device|Disk quota exceeded|File size limit exceeded)['.]?\$|${BY_A_TOOL}File size limit exceeded"
NO_MEMORY="^(virtual memory exhausted|LLVM ERROR: out of memory|terminate called .*bad_alloc|nvcc error .*died due to signal (9|15|24))"
NO_MEMORY+="|$BY_A_TOOL(out of memory|memory exhausted|Cannot allocate memory|std::bad_alloc\$|failed to map segment)"
NO_MEMORY+="|$BY_A_TOOL($SIGNALS signal terminated|terminated with signal (9|15|24)|unable to execute command: $SIGNALS)"
STOPPED="^g?make.*: \*\*\* .* ($SIGNALS|Error 1(29|37|43|52))|^error: cannot (run|write|make a temporary)"
STOPPED+="|${BY_A_TOOL}Resource temporarily unavailable|^error: .*Your code is not to blame"
MISTAKE='(^|[ :])([Ee]rror|fatal) *(#[0-9A-Z-]+)?:|CMake Error|No rule to make'

# Raises `seen` to what one line of a build's output tells of.
classify_line() {
  local found=0
  [[ ! $1 =~ $MISTAKE ]] || found=$SAW_MISTAKE
  [[ ! $1 =~ $NO_MEMORY ]] || found=$SAW_NO_MEMORY
  [[ ! $1 =~ $STOPPED ]] || found=$SAW_STOP
  [[ ! $1 =~ $NO_SPACE ]] || found=$SAW_NO_SPACE
  ((found <= seen)) || seen=$found
}

# Passes on the compilers' messages, and turns CMake's into one line of progress.
show_progress() {
  local line seen=0 steps=0 last_said=$SECONDS
  # An interrupted make says that it removes a half-written file, and cannot if nobody listens.
  trap '' HUP INT TERM
  while IFS= read -r line; do
    classify_line "$line"
    # CMake shares 100 marks among all targets, so its percentage is coarse for one, or missing.
    if [[ $line =~ ^(\[\ *[0-9]+%\]|Building|Linking|Generating) ]]; then
      steps=$((steps + 1))
      if [[ -t 2 ]]; then
        printf '\rBuilding: step %d\e[K\r' "$steps" >&2
      elif ((SECONDS - last_said >= 10)); then
        say "Building: step $steps"
        last_said=$SECONDS
      fi
    elif [[ $line == *No\ rule\ to\ make* || ! $line =~ ^(g?make(\[[0-9]+\])?:|Consolidate|Scanning|--\ |In\ file\ included\ from\ .*/stages/|.*\.cu:\ In\ lambda\ function) ]]; then
      [[ ! -t 2 ]] || printf '\e[K' >&2
      line=${line//"$PWD"\//}
      say "${line%%; did you mean ?yours*}"
      [[ $line != lessons/*/exercise.hpp:*error* ]] ||
        say "help: the lesson calls this function in your exercise, so keep its name and its parameters"
      [[ $line != *macro\ ?CUDA_CHECK?\ defined\ here* ]] ||
        say "help: a launch cannot go inside CUDA_CHECK; write CUDA_CHECK(cudaGetLastError()) on the line after it"
    fi
  done
  [[ ! -t 2 ]] || printf '\e[K' >&2
  return "$seen"
}
