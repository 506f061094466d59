// What main.cpp calls in the exercise.

void saxpy(float a, const float* x, const float* y, float* out, size_t n);
