target_sources(asset_runtime PRIVATE
  draw_clip.cpp
)
