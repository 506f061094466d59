# Answers that students might give, each built with its lesson's own main.cpp.
#
# solutions/LESSON/answers/NAME.cu or .cpp is a right answer, written unlike the solution.
# solutions/LESSON/answers/mistakes.txt has the others, each as changes to the solution:
#
#   [name]
#   replace: text of the solution      any number of these pairs; \n is a line break
#   with: other text
#   verdict: wrong                     or todo, or passed
#   says: text that must be printed    any number of these
#   build: native                      optional: for the GPU too, where there is one
#
# solutions/LESSON/answers/slow.txt names, one to a line, the answers that take more than about five
# seconds to check. `make test` skips those unless WARPUP_SLOW is set, as it is in CI.

function(warpup_add_answer lesson name source expectations)
  string(SUBSTRING ${lesson} 0 2 number)
  set(program answer${number}-${name})
  set(only EMULATOR_ONLY)
  if(expectations MATCHES "\nbuild: native")
    set(only "")
  endif()
  warpup_write("${PROJECT_BINARY_DIR}/stages/${program}/expected.txt" "${expectations}")
  warpup_add_program(${program} LESSON ${lesson} VARIANT lesson EXERCISE "${source}" ${only})
  add_dependencies(tests ${program})
  warpup_test(answer/${lesson}/${name} integration_tests answer ${program})
  if(name IN_LIST slow_answers)
    warpup_mark_as_slow(answer/${lesson}/${name})
  endif()
  # Where binutils has the gold linker, it links an answer in less than half the time.
  if(EXISTS "${CMAKE_LINKER}.gold")
    target_link_options(${program} PRIVATE -fuse-ld=gold)
  endif()
endfunction()

function(warpup_apply_changes result code changes)
  while(changes MATCHES "\nreplace: ([^\n]*)\nwith: ?([^\n]*)(.*)")
    set(changes "${CMAKE_MATCH_3}")
    string(REPLACE "\\n" "\n" old "${CMAKE_MATCH_1}")
    string(REPLACE "\\n" "\n" new "${CMAKE_MATCH_2}")
    string(FIND "${code}" "${old}" found)
    if(found EQUAL -1)
      # Only the tests fail for it, and not every build of someone who has edited a solution.
      string(APPEND code "\n#error a mistakes.txt replaces text that the solution does not have\n")
    endif()
    string(REPLACE "${old}" "${new}" code "${code}")
  endwhile()
  set(${result} "${code}" PARENT_SCOPE)
endfunction()

function(warpup_add_answers lesson solution)
  set(folder "${PROJECT_SOURCE_DIR}/solutions/${lesson}/answers")
  cmake_path(GET solution EXTENSION LAST_ONLY extension)
  set(slow_answers "")
  file(GLOB slow_list CONFIGURE_DEPENDS "${folder}/slow.txt")
  if(slow_list)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${slow_list}")
    file(STRINGS "${slow_list}" slow_answers)
  endif()
  file(GLOB right_answers CONFIGURE_DEPENDS "${folder}/*${extension}")
  foreach(answer IN LISTS right_answers)
    cmake_path(GET answer STEM name)
    warpup_add_answer(${lesson} ${name} "${answer}" "verdict: passed\nbuild: native\n")
  endforeach()

  if(NOT EXISTS "${folder}/mistakes.txt")
    return()
  endif()
  # Mistakes draw warnings, which are not the point here.
  set(stage_warnings -w)
  set(native_warnings -w)
  set(nvcc_warnings -w)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/mistakes.txt" "${solution}")
  file(READ "${solution}" solution_code)
  file(READ "${folder}/mistakes.txt" rest)
  while("\n${rest}" MATCHES "\n\\[([a-z0-9_]+)\\]((\n[^\n]+)+)(.*)")
    set(name ${CMAKE_MATCH_1})
    set(section "${CMAKE_MATCH_2}")
    set(rest "${CMAKE_MATCH_4}")
    warpup_apply_changes(code "${solution_code}" "${section}")
    set(source "${CMAKE_CURRENT_BINARY_DIR}/answers/${lesson}/${name}/exercise${extension}")
    warpup_write("${source}" "${code}")
    warpup_add_answer(${lesson} ${name} "${source}" "${section}")
  endwhile()
endfunction()
