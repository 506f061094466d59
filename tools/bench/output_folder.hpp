// Where a bench's files go.
#pragma once

#include <string>

namespace warpup::bench {

class OutputFolder {
 public:
  // Makes the folder. Throws a Refusal if it cannot be written to, before any time is spent.
  explicit OutputFolder(std::string folder);

  // A file of that name is first moved into a folder of `.earlier/` that is this bench's alone.
  void put(const std::string& name, const std::string& content);

  // Empty if nothing was moved.
  const std::string& earlier() const { return earlier_; }

 private:
  void set_aside(const std::string& name);

  std::string folder_, earlier_;
};

}  // namespace warpup::bench
