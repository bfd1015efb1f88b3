asset_add_tests(anim SOURCES clip_player_test.cpp)
