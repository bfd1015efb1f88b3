asset_add_tests(infinity_formats SOURCES formats_test.cpp ../../runtime/infinity/builders.cpp)
