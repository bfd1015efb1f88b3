asset_add_tests(iso SOURCES depth_table_test.cpp geometry_test.cpp tile_map_test.cpp)

# The program of the guide, as the page has it. tests/cli/test_isobake_guide.py runs it.
set(guide "${PROJECT_SOURCE_DIR}/docs/map-guide.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${guide}")
file(READ "${guide}" page)
string(REGEX MATCH "```cpp\n([^`]*)```" block "${page}")
file(CONFIGURE OUTPUT map_guide.cpp CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(map_guide "${CMAKE_CURRENT_BINARY_DIR}/map_guide.cpp")
asset_configure_target(map_guide)
target_link_libraries(map_guide PRIVATE asset::runtime asset::raster)
set_target_properties(map_guide PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
