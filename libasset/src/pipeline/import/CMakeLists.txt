target_sources(asset_pipeline PRIVATE
  folder_search.cpp
  image_file.cpp
  names.cpp
  picture_window.cpp
  sheet.cpp
  stb_image.cpp
)
