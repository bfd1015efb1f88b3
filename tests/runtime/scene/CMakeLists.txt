asset_add_tests(scene SOURCES cut_frames_test.cpp draw_clip_test.cpp ../draw/random_cuts.cpp
                LIBRARIES asset::raster)
