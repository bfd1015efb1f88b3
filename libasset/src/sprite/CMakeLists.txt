target_sources(asset_runtime PRIVATE
  atlas.cpp
  clip.cpp
  manifest.cpp
  manifest_fields.cpp
  sheet_layout.cpp
)
