// The number, the name and the text of the errors that students meet.
#include <cstdio>
#include <cstring>

#define ENTRY(error) \
  { error, #error }

int main() {
  const struct {
    cudaError_t code;
    const char* name;
  } errors[] = {
      ENTRY(cudaSuccess),
      ENTRY(cudaErrorInvalidValue),
      ENTRY(cudaErrorMemoryAllocation),
      ENTRY(cudaErrorInitializationError),
      ENTRY(cudaErrorInvalidConfiguration),
      ENTRY(cudaErrorInvalidPitchValue),
      ENTRY(cudaErrorInvalidSymbol),
      ENTRY(cudaErrorInvalidDevicePointer),
      ENTRY(cudaErrorInvalidMemcpyDirection),
      ENTRY(cudaErrorInsufficientDriver),
      ENTRY(cudaErrorInvalidDeviceFunction),
      ENTRY(cudaErrorNoDevice),
      ENTRY(cudaErrorInvalidDevice),
      ENTRY(cudaErrorNoKernelImageForDevice),
      ENTRY(cudaErrorInvalidResourceHandle),
      ENTRY(cudaErrorNotReady),
      ENTRY(cudaErrorIllegalAddress),
      ENTRY(cudaErrorLaunchOutOfResources),
      ENTRY(cudaErrorLaunchTimeout),
      ENTRY(cudaErrorAssert),
      ENTRY(cudaErrorHostMemoryAlreadyRegistered),
      ENTRY(cudaErrorHostMemoryNotRegistered),
      ENTRY(cudaErrorMisalignedAddress),
      ENTRY(cudaErrorLaunchFailure),
      ENTRY(cudaErrorNotSupported),
      ENTRY(cudaErrorUnknown),
  };
  int wrong = 0;
  for (const auto& e : errors) {
    printf("%d %s: %s\n", e.code, cudaGetErrorName(e.code), cudaGetErrorString(e.code));
    wrong += strcmp(cudaGetErrorName(e.code), e.name) != 0;
  }
  return wrong != 0;
}
