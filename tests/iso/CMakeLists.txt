asset_add_tests(iso SOURCES depth_table_test.cpp geometry_test.cpp tile_map_test.cpp)

# tests/cli/test_docs.py runs it.
asset_add_manual_program(map_guide map-guide asset::runtime asset::raster)
