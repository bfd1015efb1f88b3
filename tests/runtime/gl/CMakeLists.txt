if(NOT TARGET asset::gl OR NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  message(STATUS "The OpenGL tests are skipped: they need libepoxy and EGL")
  return()
endif()

asset_add_tests(gl SOURCES bc7_decode_test.cpp gl_backend_test.cpp gpu_pages_test.cpp
                headless.cpp ../draw/scenes.cpp
                LIBRARIES asset::gl asset::raster asset_found::epoxy asset_found::zstd)
