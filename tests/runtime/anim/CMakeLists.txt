asset_add_tests(anim
  SOURCES animator_test.cpp clip_player_test.cpp guard_test.cpp hero_picture_test.cpp
                             save_test.cpp
  LIBRARIES asset::raster)
