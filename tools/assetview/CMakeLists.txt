asset_add_tool(assetview
  command_area.cpp
  command_atlas.cpp
  command_clip.cpp
  command_map.cpp
  command_play.cpp
  command_scene.cpp
  command_trace.cpp
  main.cpp
  options.cpp
  play/atlas_stage.cpp
  play/open_stage.cpp
  play/viewer.cpp
  stage_flags.cpp
  write_cells.cpp
)
target_link_libraries(assetview PRIVATE asset::window)
