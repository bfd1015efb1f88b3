asset_add_tool(assetview
  command_area.cpp
  command_atlas.cpp
  command_clip.cpp
  command_map.cpp
  command_play.cpp
  command_scene.cpp
  command_show.cpp
  command_trace.cpp
  main.cpp
  options.cpp
)
target_link_libraries(assetview PRIVATE asset::window)
