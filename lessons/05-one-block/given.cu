// A mistake made on purpose: a block larger than any GPU allows.

__global__ void never_runs() {}

// Nothing here asks whether the launch was accepted, so nothing here finds out that it was not.
void launch_too_many_threads(const float*, const float*, float*, size_t) {
  never_runs<<<1, 2048>>>();
}
