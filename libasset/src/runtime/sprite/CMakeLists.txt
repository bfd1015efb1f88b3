target_sources(asset_runtime PRIVATE
  atlas.cpp
  atlas_storage.cpp
  clip.cpp
  companions.cpp
  font.cpp
  label_font.cpp
  manifest.cpp
  manifest_fields.cpp
  manifest_font.cpp
  named_list.cpp
  page_files.cpp
  piece_geometry.cpp
  sheet_layout.cpp
  text_layout.cpp
)
