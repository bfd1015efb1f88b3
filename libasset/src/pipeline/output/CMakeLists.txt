target_sources(asset_pipeline PRIVATE
  depfile.cpp
  json_writer.cpp
  output_set.cpp
  system.cpp
)
