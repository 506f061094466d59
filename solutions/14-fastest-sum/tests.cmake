set(program solutions/${lesson}/tuned_sum_same_bits.cu)
warpup_test(right/tuned_sum_same_bits integration_tests right ${program})
warpup_test(gpu/same/tuned_sum_same_bits integration_tests same-on-gpu ${program})
