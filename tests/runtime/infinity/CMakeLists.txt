asset_add_tests(infinity
  SOURCES area_test.cpp builders.cpp
          pvrz_test.cpp tile_size_test.cpp tileset_test.cpp wed_test.cpp
  LIBRARIES asset::infinity asset::raster)
