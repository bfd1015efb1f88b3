target_sources(asset_runtime PRIVATE
  image.cpp
  image_ops.cpp
  ktx2.cpp
  mipmap.cpp
  png_decode.cpp
  png_libpng.cpp
  png_unfilter.cpp
  texture_data.cpp
)
