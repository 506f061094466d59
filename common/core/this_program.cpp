#include "common/core/this_program.hpp"

#include <cstring>

#include "support/checkout.hpp"
#include "support/process.hpp"

namespace warpup {

Program with_current_paths(Program program) {
  if (!program.is_packaged) locate_checkout(program.root);
  const auto find = program.is_packaged ? from_program_folder : in_this_checkout;
  // The copies are never freed, because reports use them while the program exits.
  for (const char** path : {&program.root, &program.exercise, &program.stages})
    *path = strdup(find(*path).c_str());
  return program;
}

}  // namespace warpup
