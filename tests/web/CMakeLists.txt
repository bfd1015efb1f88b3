# The native game for test_game.py to compare with. Only scripts/test-web builds it.
set(game "${PROJECT_SOURCE_DIR}/examples/game")
asset_add_atlas(lanterns_hero INPUTS "${PROJECT_SOURCE_DIR}/fixtures/hero/hero.pack.json"
                OUTPUT hero FLAGS --export cpp BYPRODUCTS hero.ids.hpp)
add_executable(lanterns_replay lanterns_replay.cpp "${game}/game.cpp" "${game}/hero.cpp")
add_dependencies(lanterns_replay lanterns_hero)
set_target_properties(lanterns_hero lanterns_replay PROPERTIES EXCLUDE_FROM_ALL ON)
# clang-tidy runs without a build, and would miss the generated header.
set_target_properties(lanterns_replay PROPERTIES EXPORT_COMPILE_COMMANDS OFF
                      RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
asset_configure_target(lanterns_replay)
target_include_directories(lanterns_replay PRIVATE "${game}" "${CMAKE_CURRENT_BINARY_DIR}")
target_link_libraries(lanterns_replay PRIVATE asset::runtime asset::raster)
