asset_add_tests(sprite SOURCES atlas_test.cpp sheet_layout_test.cpp text_test.cpp
                LIBRARIES asset::raster)
