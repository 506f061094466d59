# The tests that every lesson gets by being there, and those that it brings in its own folders.

include(answers.cmake)
foreach(lesson IN LISTS WARPUP_LESSONS)
  string(SUBSTRING ${lesson} 0 2 number)
  warpup_lesson_suffix(suffix ${lesson})
  set(solution "${PROJECT_SOURCE_DIR}/solutions/${lesson}/exercise${suffix}")
  # Never the lesson's own exercise: that is the student's, to solve or to break.
  set(starter "${PROJECT_SOURCE_DIR}/lessons/${lesson}/starter${suffix}")
  warpup_add_program(starter${number} LESSON ${lesson} VARIANT lesson EXERCISE "${starter}")
  add_dependencies(tests solution${number} starter${number})
  warpup_test(lesson/${lesson} integration_tests lesson ${lesson})
  if(solution MATCHES "\\.cu$")
    warpup_test(gpu/sanitizer/${lesson} integration_tests sanitizer ${lesson})
  endif()
  warpup_add_answers(${lesson} "${solution}")
endforeach()

# A lesson's own harness is tested by harness_tests.cpp beside its solution.
file(GLOB harness_tests CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/solutions/*/harness_tests.cpp")
foreach(source IN LISTS harness_tests)
  cmake_path(GET source PARENT_PATH folder)
  cmake_path(GET folder FILENAME lesson)
  target_sources(unit_tests PRIVATE "${source}")
  target_link_libraries(unit_tests PRIVATE ${lesson}-harness)
  warpup_test(unit/${lesson} unit_tests ${lesson} "")
endforeach()
