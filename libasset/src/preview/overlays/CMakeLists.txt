target_sources(asset_preview PRIVATE
  area_marks.cpp
  map_overlays.cpp
)
