asset_add_tests(iso SOURCES depth_table_test.cpp geometry_test.cpp properties_test.cpp tile_map_test.cpp)
