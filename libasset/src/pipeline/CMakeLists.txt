# Internal: its headers stay here, and its interface is the tools.
asset_add_library(pipeline)
target_include_directories(asset_pipeline SYSTEM PRIVATE "${ASSET_STB_INCLUDE_DIR}")
target_link_libraries(asset_pipeline
  PUBLIC asset::infinity asset::runtime fmt::fmt
  PRIVATE asset_found::deflate ZLIB::ZLIB hwy::hwy Threads::Threads pugixml::pugixml asset_found::zstd)

add_subdirectory(archive)
add_subdirectory(bake)
add_subdirectory(encode)
add_subdirectory(export)
add_subdirectory(font)
add_subdirectory(import)
add_subdirectory(job)
add_subdirectory(machine)
add_subdirectory(map_import)
add_subdirectory(mos_bam)
add_subdirectory(output)
add_subdirectory(pack)
add_subdirectory(pixels)
add_subdirectory(sprite_import)
add_subdirectory(tileset)
