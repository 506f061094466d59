# Finds the lessons, and reads what each one declares in its lesson.json. docs/writing-lessons.md
# describes that file.

file(GLOB declarations CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/lessons" "${PROJECT_SOURCE_DIR}/lessons/[0-9][0-9]-*/lesson.json")
list(TRANSFORM declarations REPLACE "/lesson.json$" "" OUTPUT_VARIABLE WARPUP_LESSONS)

# Sets `result` to the list of texts that FOLDER/lesson.json has under `key`. It is empty if the key is missing.
function(warpup_declared result folder key)
  set(path "${PROJECT_SOURCE_DIR}/${folder}/lesson.json")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${path}")
  file(READ "${path}" json)
  string(JSON type ERROR_VARIABLE problem TYPE "${json}")
  if(problem)
    message(FATAL_ERROR "${folder}/lesson.json is not valid JSON: ${problem}")
  endif()
  string(JSON list ERROR_VARIABLE is_missing GET "${json}" ${key})
  set(items "")
  if(NOT is_missing)
    string(REGEX MATCHALL "[A-Za-z0-9_]+" items "${list}")
  endif()
  set(${result} "${items}" PARENT_SCOPE)
endfunction()

# Sets `result` to ".cu", or to ".cpp" for a lesson on the CPU.
function(warpup_lesson_suffix result lesson)
  set(${result} .cu PARENT_SCOPE)
  if(EXISTS "${PROJECT_SOURCE_DIR}/lessons/${lesson}/starter.cpp")
    set(${result} .cpp PARENT_SCOPE)
  endif()
endfunction()
