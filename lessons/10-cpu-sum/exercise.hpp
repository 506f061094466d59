// What main.cpp calls in the exercise.

float parallel_sum(const float* values, size_t n);
float pairwise_sum(const float* values, size_t n);
