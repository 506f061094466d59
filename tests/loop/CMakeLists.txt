file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(loop_tests ${sources})
target_link_libraries(loop_tests PRIVATE test_main tools_loop)
target_compile_definitions(loop_tests PRIVATE WARPUP_ROOT="${PROJECT_SOURCE_DIR}" WARPUP_BUILD="${PROJECT_BINARY_DIR}"
  WARPUP_COMPILER="${CMAKE_CXX_COMPILER}")
set_target_properties(loop_tests PROPERTIES UNITY_BUILD ${WARPUP_UNITY})
add_dependencies(loop_tests warpup-loop)
add_dependencies(tests loop_tests)

foreach(suite units commands lessons storage recording lapsing copies programs watch terminal)
  warpup_test(loop/${suite} loop_tests ${suite} "")
endforeach()
