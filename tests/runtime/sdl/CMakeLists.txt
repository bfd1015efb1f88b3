# The same tests for each version of SDL that is installed. scripts/test-conda has SDL 3.
find_package(SDL3 CONFIG QUIET)
foreach(version 2 3)
  if(NOT TARGET SDL${version}::SDL${version})
    message(STATUS "The tests with SDL ${version} are skipped: it was not found")
    continue()
  endif()
  asset_add_tests(sdl${version} SOURCES sdl_backend_test.cpp ../draw/random_cuts.cpp ../draw/scenes.cpp
                  LIBRARIES asset::sdl asset::raster SDL${version}::SDL${version})
  target_compile_definitions(test_sdl${version} PRIVATE ASSET_TEST_SDL=${version})
  # The OpenGL driver that SDL loads and unloads leaves memory behind.
  set_tests_properties(sdl${version} PROPERTIES ENVIRONMENT LSAN_OPTIONS=detect_leaks=0)
endforeach()
