// What main.cpp calls in the exercise.

float sum(const float* values, size_t n, float* partial_sums);
