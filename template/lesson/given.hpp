// What main.cpp calls in given.cpp.

void saxpy(float a, const float* x, const float* y, float* out, size_t n);
