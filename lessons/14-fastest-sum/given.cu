// The sums to compare with: the steps that people try, and the one that puts the good ones
// together.

#include "steps.cuh"
#include "tuned.cuh"
