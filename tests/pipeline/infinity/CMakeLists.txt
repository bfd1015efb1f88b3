asset_add_tests(infinity_formats SOURCES formats_test.cpp ../../runtime/infinity/builders.cpp)

if(TARGET asset::gl AND CMAKE_SYSTEM_NAME STREQUAL "Linux")
  asset_add_tests(etc SOURCES etc_decode_test.cpp ../../runtime/gl/headless.cpp
                  LIBRARIES asset_found::epoxy)
endif()
