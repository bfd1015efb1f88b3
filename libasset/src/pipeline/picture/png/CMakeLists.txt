target_sources(asset_pipeline PRIVATE
  png_encode.cpp
  png_filter.cpp
)
