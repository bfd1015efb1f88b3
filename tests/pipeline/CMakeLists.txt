asset_add_tests(pipeline
  SOURCES output_test.cpp pixel_deflate_test.cpp placement_test.cpp png_encode_test.cpp
          workers_test.cpp
  LIBRARIES hwy::hwy ZLIB::ZLIB)

asset_add_tests(sprite_import SOURCES sprite_import_test.cpp)
