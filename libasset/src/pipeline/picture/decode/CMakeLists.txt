target_sources(asset_pipeline PRIVATE
  decode_image.cpp
  page_image.cpp
  picture_window.cpp
  psd.cpp
  stb_image.cpp
)
