asset_add_tests(sprite SOURCES atlas_test.cpp sheet_layout_test.cpp)
