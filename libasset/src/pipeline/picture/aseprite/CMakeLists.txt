target_sources(asset_pipeline PRIVATE
  aseprite_blend.cpp
  aseprite_document.cpp
  aseprite_painter.cpp
)
