# With WARPUP_PACKAGE, the build is for other machines: for any CPU of this kind, with no GPU code,
# and with the paths that it opens relative to the program. It installs as
#
#   bin/warpup
#   lib/warpup/bin/    the demo and the solutions, whose names are too plain for the PATH
#   lib/warpup/        what `warpup check` builds with, and the texts that the programs point to

set(package_root lib/warpup)
set(package_flags "")

if(WARPUP_PACKAGE)
  if(WARPUP_NVCC)
    message(FATAL_ERROR "A package holds no GPU code, which would fit only some cards and drivers; leave WARPUP_NVCC empty.")
  endif()
  set(WARPUP_NO_GPU "a package has only the emulator. To use a GPU, build from the source archive")

  # Some distributions' compilers assume a recent CPU unless they are told not to.
  if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
    set(package_flags -march=x86-64)
  elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL aarch64)
    set(package_flags -march=armv8-a)
  endif()
  # An -O3 row and a native one are the same code here, and should not differ by where they lie.
  list(APPEND package_flags -falign-functions=64)
  add_compile_options(${package_flags})
  set(CMAKE_POSITION_INDEPENDENT_CODE ON)  # the libraries meet another compiler's defaults

  # A machine with no compiler has no OpenMP library either. clang's cannot be linked in.
  execute_process(COMMAND "${CMAKE_CXX_COMPILER}" -print-file-name=libgomp.a OUTPUT_VARIABLE libgomp OUTPUT_STRIP_TRAILING_WHITESPACE)
  if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND IS_ABSOLUTE "${libgomp}")
    set(OpenMP_gomp_LIBRARY "${libgomp}" CACHE FILEPATH "OpenMP's runtime")
    link_libraries(${CMAKE_DL_LIBS})
  endif()
endif()

# All but the demo and the solutions, which programs.cmake installs.
function(warpup_install_package)
  if(NOT WARPUP_PACKAGE)
    install(CODE [[message(FATAL_ERROR "These programs need their checkout. Run 'make dist', or configure with -DWARPUP_PACKAGE=ON.")]])
    return()
  endif()
  install(TARGETS warpup DESTINATION bin)
  install(TARGETS emulator_runtime support DESTINATION ${package_root})
  install(DIRECTORY emulator/cmake emulator/include DESTINATION ${package_root}/emulator)
  install(FILES common/cuda_check.hpp DESTINATION ${package_root}/common)
  install(DIRECTORY docs lessons DESTINATION ${package_root})
  install(DIRECTORY solutions DESTINATION ${package_root} OPTIONAL)
  install(FILES scripts/lessons.sh DESTINATION ${package_root}/scripts)
  install(DIRECTORY demo benchmarks DESTINATION ${package_root} FILES_MATCHING PATTERN lesson.json)
  install(FILES LICENSE DESTINATION ${package_root})
  install(DIRECTORY .deps/licenses DESTINATION ${package_root} OPTIONAL)
endfunction()
