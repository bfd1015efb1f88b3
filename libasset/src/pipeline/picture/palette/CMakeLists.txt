target_sources(asset_pipeline PRIVATE
  color_nearest.cpp
  color_split.cpp
  quantize.cpp
  quantize_rgba.cpp
)
