target_sources(asset_pipeline PRIVATE
  encode_image.cpp
  webp.cpp
)
