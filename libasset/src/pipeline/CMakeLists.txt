# Internal: its headers stay here, and its interface is the tools.
asset_add_library(pipeline)
target_include_directories(asset_pipeline SYSTEM PRIVATE "${ASSET_STB_INCLUDE_DIR}")
target_link_libraries(asset_pipeline
  PUBLIC asset::infinity asset::runtime fmt::fmt
  PRIVATE asset_found::deflate ZLIB::ZLIB hwy::hwy Threads::Threads pugixml::pugixml asset_found::zstd
          asset_found::exif asset_found::gif asset_found::webpdemux asset_found::webp
          Freetype::Freetype asset_found::harfbuzz asset_found::utf8proc)
if(TARGET asset_found::astcenc)
  target_link_libraries(asset_pipeline PRIVATE asset_found::astcenc)
endif()

add_subdirectory(base)
add_subdirectory(picture)
add_subdirectory(infinity)
add_subdirectory(sprites)
add_subdirectory(maps)
