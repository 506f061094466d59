// What main.cpp calls in given.cu.

void launch_too_many_threads(const float* a, const float* b, float* sum, size_t n);
