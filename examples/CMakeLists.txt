add_executable(play_clip play_clip.cpp)
target_link_libraries(play_clip PRIVATE asset::runtime asset::raster)

# The rest builds and tests the example within this project; a game needs only the lines above.
asset_configure_target(play_clip)
set_target_properties(play_clip PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

add_test(NAME example_pack_hero
         COMMAND atlaspack pack "${PROJECT_SOURCE_DIR}/fixtures/hero/hero.pack.json" -o hero)
add_test(NAME example_play_clip COMMAND play_clip hero.atlas.json walk walk.ppm)
set_tests_properties(example_pack_hero PROPERTIES FIXTURES_SETUP example_hero)
set_tests_properties(example_play_clip PROPERTIES FIXTURES_REQUIRED example_hero
  PASS_REGULAR_EXPRESSION "^20 ms: step\n400 ms: step\n800 ms: step\nwrote walk.ppm\n$")

if(SDL2_FOUND)
  # tests/cli/test_hello.py plays it.
  add_executable(hello hello/main.cpp)
  target_link_libraries(hello PRIVATE asset::sdl $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
  target_compile_definitions(hello PRIVATE $<$<NOT:$<TARGET_EXISTS:SDL2::SDL2main>>:SDL_MAIN_HANDLED>)
  asset_configure_target(hello)
  set_target_properties(hello PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  # tests/cli/test_c_interface.py plays it.
  add_executable(hello_c c/main.c)
  target_link_libraries(hello_c PRIVATE asset::c $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
  target_compile_definitions(hello_c PRIVATE $<$<NOT:$<TARGET_EXISTS:SDL2::SDL2main>>:SDL_MAIN_HANDLED>)
  asset_configure_c_program(hello_c)
  set_target_properties(hello_c PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")

  add_executable(own_renderer own_renderer.cpp)
  target_link_libraries(own_renderer PRIVATE asset::runtime SDL2::SDL2)

  asset_configure_target(own_renderer)
  set_target_properties(own_renderer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
  add_test(NAME example_own_renderer COMMAND own_renderer hero.atlas.json walk lit.bmp)
  set_tests_properties(example_own_renderer PROPERTIES FIXTURES_REQUIRED example_hero
    PASS_REGULAR_EXPRESSION "^wrote lit.bmp\n$")
endif()
