target_sources(asset_pipeline PRIVATE
  apng_encode.cpp
  deflate.cpp
  deflate_join.cpp
  image_file.cpp
  png_encode.cpp
  png_filter.cpp
)
