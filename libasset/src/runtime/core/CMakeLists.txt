target_include_directories(asset_runtime SYSTEM PRIVATE "${ASSET_UTFCPP_INCLUDE_DIR}")
target_sources(asset_runtime PRIVATE
  abort.cpp
  diagnostic.cpp
  file_errors.cpp
  file_finder.cpp
  file_kind.cpp
  file_reader.cpp
  inflate.cpp
  json.cpp
  json_faults.cpp
  json_parse.cpp
  json_tokens.cpp
  paths.cpp
  real_text.cpp
  result.cpp
  shared_owner.cpp
  text.cpp
)
