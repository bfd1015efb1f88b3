target_sources(asset_pipeline PRIVATE
  animation.cpp
  apng_encode.cpp
  gif_encode.cpp
)
