target_sources(asset_pipeline PRIVATE
  max_rects.cpp
)
