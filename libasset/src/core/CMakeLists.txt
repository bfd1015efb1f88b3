target_sources(asset_runtime PRIVATE
  diagnostic.cpp
  file_kind.cpp
  file_reader.cpp
  inflate.cpp
  json.cpp
  json_parse.cpp
  result.cpp
  text.cpp
)
