asset_add_tests(text SOURCES text_test.cpp LIBRARIES asset::raster)
