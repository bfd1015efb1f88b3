asset_add_tests(image SOURCES image_test.cpp png_test.cpp LIBRARIES hwy::hwy ZLIB::ZLIB)
