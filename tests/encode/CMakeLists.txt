asset_find_library(squish squish.h REQUIRED)

asset_add_tests(encode
  SOURCES block_encode_test.cpp quantize_test.cpp
  LIBRARIES hwy::hwy asset_found::squish)
