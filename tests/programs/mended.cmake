# A faulty program may end with the change that mends it, in the form of ../answers.cmake:
#
#   // replace: text of the program
#   // with: other text
#
# The mended program must then be right, on the emulator and on a GPU.

file(GLOB programs CONFIGURE_DEPENDS programs/*.cu programs/faults/*.cu)
foreach(program IN LISTS programs)
  file(READ "${program}" text)
  if(text MATCHES "^(.*)\n// (replace: [^\n]*)\n// (with: [^\n]*)")
    warpup_apply_changes(code "${CMAKE_MATCH_1}" "\n${CMAKE_MATCH_2}\n${CMAKE_MATCH_3}")
    cmake_path(GET program STEM name)
    set(mended "${CMAKE_CURRENT_BINARY_DIR}/mended/${name}.cu")
    warpup_write("${mended}" "${code}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${program}")
    warpup_test(right/${name}_mended integration_tests right "${mended}")
    warpup_test(gpu/same/${name}_mended integration_tests same-on-gpu "${mended}")
  endif()
endforeach()
