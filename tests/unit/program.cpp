#include "common/core/program.hpp"

const warpup::Program warpup::kProgram = {"00-tests", "lesson", "", "", "", "", "", "tests", false};
