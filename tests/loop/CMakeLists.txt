file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(loop_tests ${sources})
target_link_libraries(loop_tests PRIVATE test_main tools_loop)
target_compile_definitions(loop_tests PRIVATE WARPUP_ROOT="${PROJECT_SOURCE_DIR}" WARPUP_BUILD="${PROJECT_BINARY_DIR}"
  WARPUP_COMPILER="${CMAKE_CXX_COMPILER}")
set_target_properties(loop_tests PROPERTIES UNITY_BUILD ${WARPUP_UNITY})

# Real programs to run, besides those of tests/fixtures.
warpup_add_main(unfinished tests/fixtures/cpu)
warpup_add_program(fixture-cpu-starter LESSON unfinished VARIANT lesson EXERCISE "${CMAKE_CURRENT_SOURCE_DIR}/data/starter.cpp")
warpup_add_main(template template/lesson)
warpup_add_program(template-starter LESSON template VARIANT lesson EXERCISE "${PROJECT_SOURCE_DIR}/template/lesson/starter.cu")
warpup_add_program(template-solution LESSON template VARIANT solution EXERCISE "${PROJECT_SOURCE_DIR}/template/solution/exercise.cu")
add_dependencies(loop_tests warpup-loop fixture-cpu fixture-gpu fixture-cpu-starter template-starter template-solution)
add_dependencies(tests loop_tests)

foreach(suite units commands lessons storage recording lapsing copies programs watch terminal)
  warpup_test(loop/${suite} loop_tests ${suite} "")
endforeach()
