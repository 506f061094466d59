// What main.cpp calls in given.cpp.

float parallel_sum(const float* values, size_t n);
double parallel_sum(const double* values, size_t n);
long long parallel_sum(const int* values, size_t n);
