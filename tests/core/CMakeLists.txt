asset_add_tests(core SOURCES json_test.cpp text_test.cpp)
