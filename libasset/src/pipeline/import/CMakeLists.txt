target_sources(asset_pipeline PRIVATE
  flare_text.cpp
  folder_search.cpp
  image_file.cpp
  names.cpp
  page_image.cpp
  picture_window.cpp
  psd.cpp
  reference.cpp
  sheet.cpp
  stb_image.cpp
  text_file.cpp
  xml.cpp
)
