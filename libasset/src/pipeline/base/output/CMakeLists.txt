target_sources(asset_pipeline PRIVATE
  depfile.cpp
  file_names.cpp
  journal.cpp
  json_writer.cpp
  output_commit.cpp
  output_record.cpp
  output_set.cpp
  ownership.cpp
)
