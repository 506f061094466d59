cmake_minimum_required(VERSION 3.22)
project(warpup LANGUAGES CXX)

# scripts/build.sh sets the first four from what it finds on the machine.
set(WARPUP_NVCC "" CACHE STRING "nvcc, or empty to build for the emulator alone")
set(WARPUP_GPU_CODE "" CACHE STRING "What nvcc generates, such as sm_75")
set(WARPUP_NO_GPU "this was built without nvcc" CACHE STRING "Why there is no nvcc build")
option(WARPUP_GPU_IS_UNUSABLE "The machine has a GPU that cannot be used" OFF)
option(WARPUP_WERROR "Make warnings errors" OFF)
option(WARPUP_UNITY "Compile each library as one file, which is several times faster" ON)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

# There is no build type: each part sets the optimization that it needs, and no more.
set(warnings -Wall -Wextra -Wshadow)
if(WARPUP_WERROR)
  list(APPEND warnings -Werror)
endif()
add_compile_options(${warnings})
include_directories("${PROJECT_SOURCE_DIR}")
# After the system's, so that installed libraries come first.
add_compile_options("-idirafter${PROJECT_SOURCE_DIR}/.deps/include")

find_package(OpenMP REQUIRED)
find_package(Threads REQUIRED)
if(WARPUP_NVCC)
  file(REAL_PATH "${WARPUP_NVCC}" nvcc_path)
  cmake_path(GET nvcc_path PARENT_PATH nvcc_folder)
  cmake_path(GET nvcc_folder PARENT_PATH CUDAToolkit_ROOT)
  find_package(CUDAToolkit 12 REQUIRED)
endif()

include(cmake/stages.cmake)
include(cmake/programs.cmake)

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(support STATIC ${support_sources})
target_compile_options(support PRIVATE -O1)
target_link_libraries(support PUBLIC Threads::Threads)
set_target_properties(support PROPERTIES UNITY_BUILD ${WARPUP_UNITY})

add_subdirectory(emulator)
add_subdirectory(common)
add_subdirectory(tools)

foreach(lesson IN LISTS WARPUP_LESSONS)
  string(SUBSTRING ${lesson} 0 2 number)
  warpup_lesson_file(exercise lessons/${lesson} exercise)
  warpup_lesson_file(solution solutions/${lesson} exercise)
  warpup_add_main(${lesson} lessons/${lesson})
  warpup_add_program(lesson${number} LESSON ${lesson} VARIANT lesson EXERCISE "${exercise}")
  warpup_add_program(solution${number} LESSON ${lesson} VARIANT solution EXERCISE "${solution}")
endforeach()
warpup_add_main(demo demo)
warpup_add_program(demo LESSON demo VARIANT demo)

enable_testing()
add_subdirectory(tests)
