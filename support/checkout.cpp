#include "support/checkout.hpp"

#include <unistd.h>

#include "support/process.hpp"
#include "support/text.hpp"

namespace warpup {
namespace {

struct Relocation {
  std::string from, to;
};

// It is never destroyed, because the emulator still writes reports while the program exits.
Relocation& relocation() {
  static auto* known = new Relocation;
  return *known;
}

bool is_checkout(const std::string& folder) {
  return access((folder + "/scripts/build.sh").c_str(), F_OK) == 0 &&
         access((folder + "/lessons").c_str(), F_OK) == 0;
}

}  // namespace

std::string locate_checkout(const std::string& built_in) {
  std::string folder = own_executable();
  while (folder.find('/') != std::string::npos) {
    folder.resize(folder.rfind('/'));
    if (!is_checkout(folder)) continue;
    relocation() = {built_in, folder};
    return folder;
  }
  return built_in;
}

std::string in_this_checkout(std::string text) {
  const auto& [from, to] = relocation();
  if (from == to) return text;
  text += '/';  // so that only whole names of folders match, also at the end
  replace_all(text, from + "/", to + "/");
  text.pop_back();
  return text;
}

}  // namespace warpup
