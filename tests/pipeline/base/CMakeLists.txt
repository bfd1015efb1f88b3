asset_add_tests(base SOURCES names_test.cpp output_test.cpp workers_test.cpp)
