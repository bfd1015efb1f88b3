find_package(OpenGL QUIET COMPONENTS OpenGL EGL)
if(NOT TARGET OpenGL::EGL OR NOT TARGET OpenGL::OpenGL)
  message(STATUS "The OpenGL tests are skipped: they need EGL")
  return()
endif()

add_library(asset_headless_gl STATIC headless.cpp)
asset_configure_target(asset_headless_gl)
target_link_libraries(asset_headless_gl PUBLIC asset_test_support OpenGL::EGL OpenGL::OpenGL)

asset_add_tests(gl SOURCES bc7_decode_test.cpp gl_backend_test.cpp gpu_pages_test.cpp
                ../draw/random_cuts.cpp ../draw/scenes.cpp
                LIBRARIES asset::gl asset::raster asset_headless_gl asset_found::zstd)
