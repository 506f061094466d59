// What main.cpp calls in the exercise.

void sum(const float* values, size_t n, float* partial_sums, float* result);
void sum(const double* values, size_t n, double* partial_sums, double* result);
void sum(const int* values, size_t n, long long* partial_sums, long long* result);
