# What `warpup asm`, `sanitize` and `profile` need to know of this build, in inside/:
#
#   settings             the compiler, nvcc, the GPU's code, and why there is no GPU: a line each
#   LESSON/builds        a line for each way in which the exercise is compiled: a name, and the flags,
#                        with tabs between them
#   LESSON/forwarders    the calls that make the compiler instantiate the exercise's templates

warpup_write("${PROJECT_BINARY_DIR}/inside/settings" "${CMAKE_CXX_COMPILER}\n${WARPUP_NVCC}\n${WARPUP_GPU_CODE}\n${WARPUP_NO_GPU}\n")

function(warpup_describe_builds lesson exercise)
  if(exercise MATCHES "\\.cu$")
    string(JOIN "\t" builds ptx ${stage_flags} ${nvcc_flags})
  else()
    get_target_property(stages ${lesson}-main STAGES)
    list(TRANSFORM stages REPLACE "^yours$" yours_native)
    set(builds "")
    foreach(level o0 o0_omp o3 native omp)
      if(yours_${level} IN_LIST stages)
        string(JOIN "\t" build ${level} ${stage_flags} ${level_flags_${level}})
        string(APPEND builds "${build}\n")
      endif()
    endforeach()
  endif()
  warpup_write("${PROJECT_BINARY_DIR}/inside/${lesson}/builds" "${builds}")
  get_target_property(interface ${lesson}-main EXERCISE_HEADER)
  warpup_forwarders(forwarders "${interface}")
  warpup_write("${PROJECT_BINARY_DIR}/inside/${lesson}/forwarders" "${forwarders}")
endfunction()
