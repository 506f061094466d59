// A mistake made on purpose: a block larger than any GPU allows.

__global__ void demo_kernel() {}

// Nothing here asks whether the launch was accepted, so nothing here finds out that it was not.
void launch_too_many_threads(const float*, const float*, float*, size_t) {
  demo_kernel<<<1, 2048>>>();
}
