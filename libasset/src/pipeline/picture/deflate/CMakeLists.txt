target_sources(asset_pipeline PRIVATE
  deflate.cpp
  deflate_blocks.cpp
  pixel_deflate.cpp
)
