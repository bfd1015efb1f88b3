target_sources(asset_runtime PRIVATE
  cells_before_actors.cpp
  crowd_clips.cpp
  draw_clip.cpp
  map_art.cpp
  map_drawer.cpp
  map_geometry.cpp
  map_objects.cpp
  map_tiles.cpp
)
