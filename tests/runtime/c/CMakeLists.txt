asset_add_tests(c SOURCES drawing_test.cpp game_test.cpp loading_test.cpp misuse_test.cpp
                LIBRARIES asset::c asset::raster)
set(fixtures "${PROJECT_SOURCE_DIR}/fixtures")
add_test(NAME c_pack_hero COMMAND atlaspack pack "${fixtures}/hero/hero.pack.json" -o hero)
add_test(NAME c_bake_land COMMAND isobake bake "${fixtures}/landscape/landscape.tmx" -o land)
set_tests_properties(c_pack_hero c_bake_land PROPERTIES FIXTURES_SETUP c_data)
set_tests_properties(c PROPERTIES FIXTURES_REQUIRED c_data)

# The program of the manual, which tests/cli/test_c_interface.py runs.
set(page "${PROJECT_SOURCE_DIR}/docs/c.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${page}")
file(READ "${page}" text)
string(REGEX MATCH "```c\n([^`]*)```" block "${text}")
file(CONFIGURE OUTPUT manual.c CONTENT "@CMAKE_MATCH_1@" @ONLY)
add_executable(c_manual "${CMAKE_CURRENT_BINARY_DIR}/manual.c")
asset_configure_c_program(c_manual)
target_link_libraries(c_manual PRIVATE asset::c)
target_link_options(c_manual PRIVATE "$<$<PLATFORM_ID:Linux>:LINKER:--gc-sections>")
set_target_properties(c_manual PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
