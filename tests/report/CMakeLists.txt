# The tests of tools/report. Only report/page needs gnuplot.

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(report_tests ${sources})
target_link_libraries(report_tests PRIVATE test_main tools_report)
target_compile_definitions(report_tests PRIVATE WARPUP_BUILD="${PROJECT_BINARY_DIR}")
set_target_properties(report_tests PROPERTIES UNITY_BUILD ${WARPUP_UNITY})
add_dependencies(report_tests warpup)
add_dependencies(tests report_tests)

foreach(suite files declarations captions machines page)
  warpup_test(report/${suite} report_tests report-${suite} "")
endforeach()

add_test(NAME shell/report COMMAND bash tests/run_bats.sh tests/report/report.bats WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}")
set_tests_properties(shell/report PROPERTIES SKIP_RETURN_CODE 77)
