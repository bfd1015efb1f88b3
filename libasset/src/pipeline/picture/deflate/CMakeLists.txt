target_sources(asset_pipeline PRIVATE
  deflate.cpp
  deflate_blocks.cpp
  deflate_join.cpp
  pixel_deflate.cpp
)
