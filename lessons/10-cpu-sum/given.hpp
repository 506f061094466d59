// What main.cpp calls in given.cpp.

float sequential_sum(const float* values, size_t n);
double sequential_sum(const double* values, size_t n);
long long sequential_sum(const int* values, size_t n);
float sum_in_double(const float* values, size_t n);
float racing_sum(const float* values, size_t n);
