# The tests that every lesson gets by being there, and those that it brings in solutions/NN-name/:
#
#   answers/            see answers.cmake
#   harness_tests.cpp   unit tests of the lesson's harness, in a suite that is named after the lesson
#   program_tests.cpp   tests that run its programs. Each suite in it becomes a test of that name
#   tests.cmake         anything else that its tests need from CMake

# The tests of what all lessons share run on these two, so that any real lesson can be deleted.
foreach(exercise cpu/exercise.cpp gpu/exercise.cu)
  cmake_path(GET exercise PARENT_PATH kind)
  set(exercise "${CMAKE_CURRENT_SOURCE_DIR}/fixtures/${exercise}")
  warpup_add_main(fixture-${kind} tests/fixtures/${kind})
  warpup_add_program(fixture-${kind} LESSON fixture-${kind} VARIANT lesson EXERCISE "${exercise}")
  warpup_describe_builds(fixture-${kind} "${exercise}")
  add_dependencies(tests fixture-${kind})
endforeach()

include(answers.cmake)
foreach(lesson IN LISTS WARPUP_LESSONS)
  string(SUBSTRING ${lesson} 0 2 number)
  warpup_lesson_suffix(suffix ${lesson})
  # Never the lesson's own exercise: that is the student's, to solve or to break.
  set(starter "${PROJECT_SOURCE_DIR}/lessons/${lesson}/starter${suffix}")
  warpup_add_program(starter${number} LESSON ${lesson} VARIANT lesson EXERCISE "${starter}")
  add_dependencies(tests starter${number})
  warpup_test(lesson/${lesson} integration_tests lesson ${lesson})

  set(folder "${PROJECT_SOURCE_DIR}/solutions/${lesson}")
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*.c*")
  if(NOT exercise${suffix} IN_LIST files)
    continue()
  endif()
  add_dependencies(tests solution${number})
  warpup_test(solution/${lesson} integration_tests solution ${lesson})
  if(suffix STREQUAL .cu)
    warpup_test(gpu/sanitizer/${lesson} integration_tests sanitizer ${lesson})
  endif()
  warpup_add_answers(${lesson} "${folder}/exercise${suffix}")
  if(harness_tests.cpp IN_LIST files)
    target_sources(unit_tests PRIVATE "${folder}/harness_tests.cpp")
    target_link_libraries(unit_tests PRIVATE ${lesson}-harness)
    warpup_test(unit/${lesson} unit_tests ${lesson} "")
  endif()
  if(program_tests.cpp IN_LIST files)
    target_sources(integration_tests PRIVATE "${folder}/program_tests.cpp")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/program_tests.cpp")
    file(STRINGS "${folder}/program_tests.cpp" suites REGEX "^TEST_SUITE")
    list(TRANSFORM suites REPLACE ".*\"(.*)\".*" "\\1")
    foreach(suite IN LISTS suites)
      warpup_test(${suite} integration_tests ${suite} ${lesson})
    endforeach()
  endif()
  include("${folder}/tests.cmake" OPTIONAL)
endforeach()
