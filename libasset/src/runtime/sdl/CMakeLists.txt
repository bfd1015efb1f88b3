# It links no SDL: the calls are in a header, which the game compiles with its own version.
asset_add_library(sdl)
target_link_libraries(asset_sdl PUBLIC asset::runtime)
target_sources(asset_sdl PRIVATE
  sdl_backend.cpp
  software_renderer.cpp
)
