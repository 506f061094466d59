// What main.cpp calls in given.cu.

void add(const float* a, const float* b, float* sum, size_t n);
float time_without_waiting(void (*launch)());
float time_once(void (*launch)());
float time_in_a_loop(void (*launch)());
void add_with_one_block(const float* a, const float* b, float* sum, size_t n);
