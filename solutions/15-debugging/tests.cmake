# Only the test with the real compute-sanitizer runs this.
if(WARPUP_NVCC)
  warpup_add_program(other_bugs15 LESSON ${lesson} VARIANT lesson EXERCISE "${folder}/other_bugs.cu")
  add_dependencies(tests other_bugs15)
endif()
