// What main.cpp calls in given.cu, which is beside the solution because it uses its kernels.

int copy_every_sweep(float* plate, size_t side, float omega, float tolerance, int max_sweeps);
