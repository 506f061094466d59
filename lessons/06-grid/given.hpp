// What main.cpp calls in given.cu.

void tuned_add(const float* a, const float* b, float* sum, size_t n);
