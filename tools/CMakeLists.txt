# The `warpup` command.

add_executable(warpup main.cpp check.cpp)
target_link_libraries(warpup PRIVATE emulator_compiler)
add_dependencies(warpup emulator_runtime)
target_compile_definitions(warpup PRIVATE
  WARPUP_RUNTIME_LIBRARY="$<TARGET_FILE:emulator_runtime>"
  WARPUP_SUPPORT_LIBRARY="$<TARGET_FILE:support>"
  WARPUP_ROOT="${PROJECT_SOURCE_DIR}")
