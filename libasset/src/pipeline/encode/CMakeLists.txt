target_sources(asset_pipeline PRIVATE
  deflate.cpp
  deflate_join.cpp
  png_encode.cpp
  png_filter.cpp
)
