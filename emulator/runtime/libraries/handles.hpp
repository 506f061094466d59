// The objects that a library hands out, such as cuBLAS's handles.
#pragma once

#include <set>

#include "emulator/runtime/context.hpp"

namespace warpup_emu {

// An object is never deleted, so that no new one gets its address and hides a use of the old.
template <class Object>
class Handles {
 public:
  Object* add(Object object = {}) { return *live_.insert(new Object(std::move(object))).first; }
  bool has(const Object* handle) const { return live_.count(handle) != 0; }
  void remove(Object* handle) {
    if (live_.erase(handle) != 0) *handle = {};
  }

 private:
  std::set<Object*, std::less<>> live_;
};

}  // namespace warpup_emu
