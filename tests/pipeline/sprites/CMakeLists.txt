asset_add_tests(sprites SOURCES import_test.cpp placement_test.cpp)

asset_add_atlas(hero_ids INPUTS "${PROJECT_SOURCE_DIR}/fixtures/hero/hero.pack.json" OUTPUT hero
                FLAGS --export cpp --quiet BYPRODUCTS hero.ids.hpp)

asset_add_tests(export SOURCES ids_test.cpp)
add_dependencies(test_export hero_ids)
target_include_directories(test_export PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
target_compile_definitions(test_export PRIVATE
  "HERO_ATLAS=\"${CMAKE_CURRENT_BINARY_DIR}/hero.atlas.json\"")
# scripts/lint builds nothing, so the header would be missing; .ci/run lints this file by itself.
set_target_properties(test_export PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
