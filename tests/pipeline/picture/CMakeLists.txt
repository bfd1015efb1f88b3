asset_find_library(squish squish.h REQUIRED)

asset_add_tests(picture
  SOURCES bc7_encode_test.cpp block_encode_test.cpp
          pixel_deflate_test.cpp png_encode_test.cpp quantize_test.cpp
  LIBRARIES hwy::hwy ZLIB::ZLIB asset_found::squish)
