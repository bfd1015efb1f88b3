target_sources(asset_preview PRIVATE
  area_marks.cpp
  guides.cpp
  map_overlays.cpp
)
