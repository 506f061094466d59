# `limits` is run by `make bench`. Its yardsticks get the flags of the course's best CPU rows.

add_library(yardsticks STATIC limits/yardsticks.cpp)
target_compile_options(yardsticks PRIVATE ${level_flags_omp})
warpup_add_main(limits benchmarks/limits)
target_link_libraries(limits-main PUBLIC yardsticks 17-streams-harness)
warpup_add_program(limits LESSON limits VARIANT demo)
add_dependencies(solutions limits)

# Has `make bench` build a program, unless its lesson.json leaves it out of the bench, or lists a
# stage of a lesson that this kit does not have.
function(warpup_add_to_bench program folder)
  file(READ "${PROJECT_SOURCE_DIR}/${folder}/lesson.json" json)
  string(JSON bench ERROR_VARIABLE is_missing GET "${json}" bench)
  file(STRINGS "${PROJECT_BINARY_DIR}/headers/${folder}/stages.hpp" absent_stages REGEX "^#error")
  if(TARGET ${program} AND NOT bench STREQUAL OFF AND NOT absent_stages)
    add_dependencies(bench-programs ${program})
  endif()
endfunction()

add_custom_target(bench-programs)
add_dependencies(bench-programs warpup)
warpup_add_to_bench(demo demo)
warpup_add_to_bench(limits benchmarks/limits)
foreach(lesson IN LISTS WARPUP_LESSONS)
  string(SUBSTRING ${lesson} 0 2 number)
  warpup_add_to_bench(solution${number} lessons/${lesson})
endforeach()
