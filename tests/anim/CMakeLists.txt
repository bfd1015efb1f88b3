asset_add_tests(anim
  SOURCES animator_test.cpp clip_player_test.cpp guard_test.cpp hero_picture_test.cpp
  LIBRARIES asset::raster)

set(hero "${PROJECT_SOURCE_DIR}/fixtures/hero")
asset_add_manual_program(play_machine machines asset::runtime)
add_test(NAME manual_pack_hero COMMAND atlaspack pack "${hero}/hero.pack.json" -o hero)
add_test(NAME manual_play_machine COMMAND play_machine hero.atlas.json "${hero}/player.machine.json")
set_tests_properties(manual_pack_hero PROPERTIES FIXTURES_SETUP manual_hero)
# The marker is 160 ms into the clip.
set_tests_properties(manual_play_machine PROPERTIES FIXTURES_REQUIRED manual_hero
                     PASS_REGULAR_EXPRESSION "^hit in frame 9\n$")
