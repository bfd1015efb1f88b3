asset_add_tests(scene SOURCES draw_clip_test.cpp LIBRARIES asset::raster)
