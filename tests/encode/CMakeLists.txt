find_library(ASSET_SQUISH_LIBRARY squish REQUIRED)  # Its pkg-config file names a missing folder.

asset_add_tests(encode
  SOURCES block_encode_test.cpp quantize_test.cpp
  LIBRARIES hwy::hwy "${ASSET_SQUISH_LIBRARY}")
