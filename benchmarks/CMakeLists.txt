# `limits` is run by `make bench`. Its yardsticks get the flags of the course's best CPU rows.

add_library(yardsticks STATIC limits/yardsticks.cpp)
target_compile_options(yardsticks PRIVATE ${level_flags_omp})
warpup_add_main(limits benchmarks/limits)
target_link_libraries(limits-main PUBLIC yardsticks 17-streams-harness)
warpup_add_program(limits LESSON limits VARIANT demo)
add_dependencies(solutions limits)

# What tools/bench/steps.cpp runs.
add_custom_target(bench-programs)
add_dependencies(bench-programs warpup demo limits)
foreach(number 06 07 08 09 10 12 13 14 16 17 18)
  add_dependencies(bench-programs solution${number})
endforeach()
