asset_add_tests(base SOURCES output_test.cpp workers_test.cpp)
