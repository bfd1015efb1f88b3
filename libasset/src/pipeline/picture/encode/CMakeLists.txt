target_sources(asset_pipeline PRIVATE
  encode_image.cpp
  webp.cpp
)

if(TARGET asset_found::webp)
  target_link_libraries(asset_pipeline PRIVATE asset_found::webp)
  set_source_files_properties(webp.cpp TARGET_DIRECTORY asset_pipeline
                              PROPERTIES COMPILE_DEFINITIONS ASSET_HAS_WEBP)
endif()
