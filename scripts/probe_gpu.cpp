// Asks the driver about the GPU that a CUDA program would get. It needs no toolkit to build.
// Prints "no-driver", "error CODE", or "gpu ARCHITECTURE DRIVER_CUDA_MAJOR NAME".

#include <dlfcn.h>

#include <array>
#include <cstdio>

namespace {

// Returns the driver's status, which is 0 for success.
template <class... Arguments>
int call(void* driver, const char* name, Arguments... arguments) {
  void* function = dlsym(driver, name);
  return function != nullptr ? reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) : -1;
}

}  // namespace

int main() {
  constexpr int kCapabilityMajor = 75, kCapabilityMinor = 76;  // CUdevice_attribute
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  if (driver == nullptr) {
    std::puts("no-driver");
    return 0;
  }
  int device = 0, major = 0, minor = 0, version = 0;
  std::array<char, 256> name{};
  int status = call(driver, "cuInit", 0U);
  if (status == 0) status = call(driver, "cuDeviceGet", &device, 0);
  if (status == 0) status = call(driver, "cuDeviceGetAttribute", &major, kCapabilityMajor, device);
  if (status == 0) status = call(driver, "cuDeviceGetAttribute", &minor, kCapabilityMinor, device);
  if (status == 0) status = call(driver, "cuDeviceGetName", name.data(), int{name.size()}, device);
  if (status == 0) status = call(driver, "cuDriverGetVersion", &version);
  if (status != 0) {
    std::printf("error %d\n", status);
  } else {
    std::printf("gpu %d%d %d %s\n", major, minor, version / 1000, name.data());
  }
}
