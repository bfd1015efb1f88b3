asset_add_tests(infinity
  SOURCES area_test.cpp builders.cpp pvrz_test.cpp tile_size_test.cpp tileset_test.cpp wed_test.cpp
  LIBRARIES asset::infinity asset::raster)

# The manual's program is built from the page itself, so that the two cannot differ.
set(manual "${PROJECT_SOURCE_DIR}/docs/infinity-runtime.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${manual}")
file(READ "${manual}" text)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT draw_area.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(draw_area "${CMAKE_CURRENT_BINARY_DIR}/draw_area.cpp")
asset_configure_target(draw_area)
set_target_properties(draw_area PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(draw_area PRIVATE asset::infinity asset::raster)
add_test(NAME example_draw_area COMMAND draw_area "${PROJECT_SOURCE_DIR}/fixtures/area/GLADE.WED")
