add_subdirectory(core)
add_subdirectory(image)
add_subdirectory(sprite)
add_subdirectory(anim)
add_subdirectory(iso)
add_subdirectory(draw)
add_subdirectory(scene)
add_subdirectory(infinity)
add_subdirectory(raster)
add_subdirectory(gl)

asset_add_tests(threads SOURCES sharing_test.cpp
                LIBRARIES asset::infinity asset::raster Threads::Threads)
