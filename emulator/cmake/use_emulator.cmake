# `warpup cmake` has CMake read this before each project(). It lays out a pretend CUDA toolkit in the
# build folder, whose compilers are warpup's, so that the project's own files need no change.

set(warpup_toolkit "${CMAKE_BINARY_DIR}/warpup-toolkit")

function(warpup_refuse reason)
  # The folder must stay as it was, since it may hold a build for a GPU.
  unset(CMAKE_PROJECT_INCLUDE_BEFORE CACHE)
  unset(WARPUP_COMMAND CACHE)
  message(FATAL_ERROR "${reason}")
endfunction()

function(warpup_write_script name body)
  string(REPLACE "'" "'\\''" warpup "${WARPUP_COMMAND}")
  string(REPLACE "'" "'\\''" toolkit "${warpup_toolkit}")
  file(WRITE "${warpup_toolkit}/bin/${name}" "#!/bin/sh\nwarpup='${warpup}' toolkit='${toolkit}'\n${body}\n")
  file(CHMOD "${warpup_toolkit}/bin/${name}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
endfunction()

function(warpup_write_toolkit)
  file(MAKE_DIRECTORY "${warpup_toolkit}/nvvm/libdevice")
  get_filename_component(headers "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../include" ABSOLUTE)
  file(CREATE_LINK "${headers}" "${warpup_toolkit}/include" SYMBOLIC)

  # These are empty archives for CMake to find. The emulator's runtime takes their place in a link.
  foreach(library cuda cudart cudadevrt culibos cublas cublasLt curand cufft cufftw cusparse cusolver cudnn nvrtc nvJitLink
      nvToolsExt nvidia-ml nvjpeg nppc nppial nppicc nppidei nppif nppig nppim nppist nppisu nppitc npps)
    foreach(file lib${library}.a lib${library}_static.a)
      if(NOT EXISTS "${warpup_toolkit}/lib64/${file}")
        file(WRITE "${warpup_toolkit}/lib64/${file}" "!<arch>\n")
      endif()
    endforeach()
  endforeach()

  # CMake learns the toolkit's folders, its default architecture and its linker from `nvcc -v`.
  warpup_write_script(nvcc [[
case " $* " in *" -v "*) cat <<END
#\$ TOP=$toolkit
#\$ PATH=$toolkit/bin
#\$ INCLUDES="-I$toolkit/include"
#\$ LIBRARIES="-L$toolkit/lib64"
#\$ cicc -arch compute_80
#\$ "$toolkit/bin/link" "-L$toolkit/lib64" -lcudadevrt -lcudart_static
END
esac
exec "$warpup" nvcc "$@"]])
  warpup_write_script(link [[exec "$warpup" g++ "$@"]])
  # A launcher's first argument is the compiler that CMake has found.
  warpup_write_script(launch-CXX [[shift; exec "$warpup" g++ "$@"]])
  warpup_write_script(launch-C [[shift; exec "$warpup" gcc "$@"]])
endfunction()

if(CMAKE_VERSION VERSION_LESS 3.21)
  warpup_refuse("warpup needs CMake 3.21 or newer, and this is ${CMAKE_VERSION}.")
endif()
if(EXISTS "${CMAKE_BINARY_DIR}/CMakeCache.txt" AND NOT EXISTS "${warpup_toolkit}")
  warpup_refuse("${CMAKE_BINARY_DIR} was set up without warpup. Give the emulator a folder of its own, as in: warpup cmake -S . -B checked")
endif()
warpup_write_toolkit()

# A plain variable too, in case the project has named the real toolkit before project().
foreach(setting "CMAKE_CUDA_COMPILER;/bin/nvcc" "CUDAToolkit_ROOT" "CUDA_TOOLKIT_ROOT_DIR")
  list(POP_FRONT setting variable)
  set(${variable} "${warpup_toolkit}${setting}" CACHE PATH "warpup's pretend toolkit" FORCE)
  set(${variable} "${warpup_toolkit}${setting}")
endforeach()
foreach(language C CXX)
  set(CMAKE_${language}_COMPILER_LAUNCHER "${warpup_toolkit}/bin/launch-${language}")
  set(CMAKE_${language}_LINKER_LAUNCHER "${warpup_toolkit}/bin/launch-${language}")
endforeach()
set(CMAKE_CUDA_COMPILER_LAUNCHER "")  # ccache would take the script for the real nvcc
# Newer versions would run the real compiler on the sources, and list the link's temporary files.
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
