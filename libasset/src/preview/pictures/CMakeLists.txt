target_sources(asset_preview PRIVATE
  area_loop.cpp
  area_picture.cpp
  atlas_picture.cpp
  clip_picture.cpp
  painter.cpp
  stream_png.cpp
)
