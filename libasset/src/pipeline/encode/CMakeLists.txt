target_sources(asset_pipeline PRIVATE
  animation.cpp
  apng_encode.cpp
  bc1_flat.cpp
  bc1_plan.cpp
  bc3_alpha.cpp
  block_encode.cpp
  color_nearest.cpp
  color_split.cpp
  deflate.cpp
  deflate_blocks.cpp
  deflate_join.cpp
  gif_encode.cpp
  gif_lzw.cpp
  image_file.cpp
  pixel_deflate.cpp
  png_encode.cpp
  png_filter.cpp
  quantize.cpp
  quantize_rgba.cpp
  webp.cpp
)

if(TARGET asset_found::webp)
  target_link_libraries(asset_pipeline PRIVATE asset_found::webp)
  set_source_files_properties(webp.cpp TARGET_DIRECTORY asset_pipeline
                              PROPERTIES COMPILE_DEFINITIONS ASSET_HAS_WEBP)
endif()
