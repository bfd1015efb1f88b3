# Internal: what assetview draws.
asset_add_library(preview)
target_link_libraries(asset_preview PUBLIC asset::pipeline asset::raster)

add_subdirectory(overlays)
add_subdirectory(pictures)
add_subdirectory(scene)
add_subdirectory(viewer)
add_subdirectory(web)
