// `warpup new`: a new lesson, made from the files in template/.
#pragma once

#include <string>

namespace warpup::loop {

// `name` is that of its two folders, such as "31-saxpy". If this throws, nothing has been added.
void write_new_lesson(const std::string& name);

}  // namespace warpup::loop
