#include "common/program.hpp"

const warpup::Program warpup::kProgram = {"00-tests", "lesson", "", "", "", "", "", "tests", false};
