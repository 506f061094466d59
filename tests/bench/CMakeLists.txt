# The tests of tools/bench, and of the docs that quote its recorded run.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(bench_tests ${sources})
target_link_libraries(bench_tests PRIVATE test_main tools_bench)
target_compile_definitions(bench_tests PRIVATE WARPUP_BUILD="${PROJECT_BINARY_DIR}")
set_target_properties(bench_tests PROPERTIES UNITY_BUILD ${WARPUP_UNITY})
add_dependencies(tests bench_tests bench-programs solutions)

foreach(suite scores command real-step recorded)
  warpup_test(bench/${suite} bench_tests bench-${suite} "")
endforeach()
