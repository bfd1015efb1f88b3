asset_add_tool(assetview
  area_loop.cpp
  area_marks.cpp
  area_picture.cpp
  atlas_picture.cpp
  clip_picture.cpp
  command_area.cpp
  command_atlas.cpp
  command_clip.cpp
  command_map.cpp
  command_trace.cpp
  main.cpp
  map_overlays.cpp
  options.cpp
  painter.cpp
)
target_link_libraries(assetview PRIVATE asset::raster)
