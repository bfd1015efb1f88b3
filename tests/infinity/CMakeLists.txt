asset_add_tests(infinity
  SOURCES area_test.cpp builders.cpp modding_formats_test.cpp
          pvrz_test.cpp tile_size_test.cpp tileset_test.cpp wed_test.cpp
  LIBRARIES asset::infinity asset::raster)

asset_add_manual_program(draw_area infinity-runtime asset::infinity asset::raster)
add_test(NAME example_draw_area COMMAND draw_area "${PROJECT_SOURCE_DIR}/fixtures/area/GLADE.WED")
