// What the build knows about this program. The build writes one small file for each of several
// hundred programs, and those compile quickly because this header includes nothing.
#pragma once

namespace warpup {

struct Program {
  const char* lesson;        // its folder, such as "31-saxpy", or "demo"
  const char* variant;       // "lesson", "solution", "demo", or a test's name
  const char* root;          // of the checkout, or of the package's copy of the lessons
  const char* exercise;      // the file behind the `yours` stages
  const char* next_lesson;   // its number, or ""
  const char* checker;       // the file name of its twin that is built for the emulator
  const char* stages;        // the folder with the machine code of the `yours` stages
  const char* no_gpu;        // why it is built without nvcc, or ""
  bool gpu_is_unusable;      // there is a GPU all the same
  bool is_packaged = false;  // built for any machine, and run with no checkout and no make
};

// The build generates its definition.
extern const Program kProgram;

// Corrects the paths that the build wrote, since a checkout or a package may have been moved.
Program with_current_paths(Program program);

}  // namespace warpup
