# The Nth C++ block of a page becomes PAGE_N.cpp if it is a program, and else PAGE_N.inc, so that the
# manual and what is tested cannot differ.
foreach(page clips drawing infinity-runtime machines map-guide runtime text worlds)
  set(file "${PROJECT_SOURCE_DIR}/docs/${page}.md")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  file(READ "${file}" rest)
  set(number 0)
  while(rest MATCHES "```cpp\n([^`]*)```(.*)")
    set(code "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR number "${number} + 1")
    set(ending inc)
    if(code MATCHES "int main\\(")
      set(ending cpp)
    endif()
    file(CONFIGURE OUTPUT ${page}_${number}.${ending} CONTENT "@code@" @ONLY)
  endwhile()
endforeach()

function(asset_add_manual_program name source)
  add_executable(${name} "${CMAKE_CURRENT_BINARY_DIR}/${source}")
  asset_configure_target(${name})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(${name} PRIVATE ${ARGN})
endfunction()

set(hero "${PROJECT_SOURCE_DIR}/fixtures/hero")
add_test(NAME manual_pack_hero COMMAND atlaspack pack "${hero}/hero.pack.json" -o hero)
add_test(NAME manual_bake_land COMMAND isobake bake "${hero}/../landscape/landscape.tmx" -o land)
set_tests_properties(manual_pack_hero manual_bake_land PROPERTIES FIXTURES_SETUP manual_hero)

add_test(NAME manual_shows_hello COMMAND "${CMAKE_COMMAND}" -E compare_files --ignore-eol
         runtime_1.cpp "${PROJECT_SOURCE_DIR}/examples/hello/main.cpp")

asset_add_tests(manual SOURCES clips_test.cpp fragments_test.cpp LIBRARIES asset::raster)
target_include_directories(test_manual PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
set_tests_properties(manual PROPERTIES FIXTURES_REQUIRED manual_hero)
if(TARGET test_gl)
  target_sources(test_manual PRIVATE gl_fragment_test.cpp)
  target_link_libraries(test_manual PRIVATE asset::gl asset_headless_gl)
endif()

asset_add_manual_program(play_machine machines_1.cpp asset::runtime)
add_test(NAME manual_play_machine COMMAND play_machine hero.atlas.json "${hero}/player.machine.json")
# The marker is 160 ms into the clip.
set_tests_properties(manual_play_machine PROPERTIES FIXTURES_REQUIRED manual_hero
                     PASS_REGULAR_EXPRESSION "^hit in frame 9\n$")

asset_add_manual_program(draw_area infinity-runtime_1.cpp asset::infinity asset::raster)
add_test(NAME manual_draw_area COMMAND draw_area "${PROJECT_SOURCE_DIR}/fixtures/area/GLADE.WED")

asset_add_manual_program(draw_world worlds_1.cpp asset::runtime asset::raster)
add_test(NAME manual_draw_world COMMAND draw_world "${PROJECT_SOURCE_DIR}/fixtures/v2/world/keep.world.json")
set_tests_properties(manual_draw_world PROPERTIES PASS_REGULAR_EXPRESSION "^loaded Hall\nloaded Yard\n$")

# tests/cli/test_docs.py runs it after the commands of its page.
asset_add_manual_program(map_guide map-guide_1.cpp asset::runtime asset::raster)
