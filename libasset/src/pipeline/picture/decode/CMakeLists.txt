target_sources(asset_pipeline PRIVATE
  animation_canvas.cpp
  apng.cpp
  bmp.cpp
  decode_image.cpp
  exif.cpp
  gif.cpp
  page_image.cpp
  picture_window.cpp
  psd.cpp
  stb_image.cpp
  webp_decode.cpp
)
