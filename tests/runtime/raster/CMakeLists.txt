asset_find_library(pixman-1 pixman.h REQUIRED)
asset_add_tests(raster SOURCES compositing_test.cpp effects_test.cpp shapes_test.cpp software_backend_test.cpp
                LIBRARIES asset::raster hwy::hwy asset_found::pixman-1)
