target_sources(asset_pipeline PRIVATE
  bake_font.cpp
  character_set.cpp
  font_file.cpp
  kerning.cpp
)
