asset_add_tests(world SOURCES world_test.cpp LIBRARIES asset::raster)
