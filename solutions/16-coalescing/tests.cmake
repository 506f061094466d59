set_tests_properties(gpu/${lesson} PROPERTIES RUN_SERIAL ON)  # only one program at a time can have a card's counters
