target_sources(asset_pipeline PRIVATE
  compose.cpp
  encode_pages.cpp
  manifest_writer.cpp
  write_atlas.cpp
)
