target_sources(asset_preview PRIVATE
  area_loop.cpp
  area_picture.cpp
  area_rows.cpp
  atlas_picture.cpp
  clip_cells.cpp
  clip_picture.cpp
  map_picture.cpp
  painter.cpp
  rendering.cpp
  trace.cpp
)
