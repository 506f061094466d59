// The rows of a table share their buffers. Only those of the latest case are kept, so the memory
// that a program needs is that of its largest table.
#pragma once

#include <memory>

#include "common/core/case.hpp"

namespace warpup {

struct SharedData {
  virtual ~SharedData() = default;
  Case made_for;
};

inline std::shared_ptr<SharedData>& latest_data() {
  static auto& latest = *new std::shared_ptr<SharedData>();  // CUDA may be gone by exit
  return latest;
}

template <class Data>
std::shared_ptr<Data> data_for(const Case& wanted) {
  auto latest = std::dynamic_pointer_cast<Data>(latest_data());
  if (latest && latest->made_for.key == wanted.key && latest->made_for.seed == wanted.seed &&
      latest->made_for.misalignment == wanted.misalignment)
    return latest;
  latest = std::make_shared<Data>();
  latest->made_for = wanted;
  latest_data() = latest;
  return latest;
}

}  // namespace warpup
