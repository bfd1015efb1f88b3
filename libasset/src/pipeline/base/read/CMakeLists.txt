target_sources(asset_pipeline PRIVATE
  base64.cpp
  flare_text.cpp
  folder_search.cpp
  names.cpp
  reference.cpp
  text_file.cpp
  xml.cpp
)
