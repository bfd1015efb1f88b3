asset_add_tests(infinity_formats SOURCES formats_test.cpp ../../runtime/infinity/builders.cpp)

if(TARGET asset_headless_gl)
  asset_add_tests(etc SOURCES etc_decode_test.cpp LIBRARIES asset_headless_gl)
endif()
