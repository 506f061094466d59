// One loop on one core, compiled with no optimization.

#include "common/core/lesson.hpp"
#include "common/jobs/add.hpp"
#include "stages.hpp"

using namespace warpup;

int main(int argc, char** argv) {
  Lesson lesson("a loop on one core");
  lesson.rows = {
      cpu_add({"one-core-o0", "one core, -O0"}, yours_o0::add)
          .yours()
          .goal(each_element_is_written_once().at("void add")),
  };
  return lesson.run(argc, argv);
}
