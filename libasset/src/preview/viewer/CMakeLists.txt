target_sources(asset_preview PRIVATE
  atlas_stage.cpp
  hud.cpp
  open_stage.cpp
  viewer.cpp
  world_stage.cpp
)

# A library of its own, so that only assetview links SDL.
asset_add_library(window)
target_link_libraries(asset_window PUBLIC asset::preview)
if(SDL2_FOUND)
  target_sources(asset_window PRIVATE sdl_window.cpp)
  target_link_libraries(asset_window PRIVATE SDL2::SDL2 asset::gl)
  # Never built: it gives the linter a compile command for the file that this build leaves out.
  add_library(asset_no_window OBJECT EXCLUDE_FROM_ALL no_window.cpp)
  asset_configure_target(asset_no_window)
  target_link_libraries(asset_no_window PRIVATE asset::preview)
else()
  target_sources(asset_window PRIVATE no_window.cpp)
endif()
