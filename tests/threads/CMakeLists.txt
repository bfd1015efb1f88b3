asset_add_tests(threads SOURCES sharing_test.cpp
                LIBRARIES asset::infinity asset::raster Threads::Threads)
