# Declares the static library asset::<name>. Each area's folder adds its own sources.
function(asset_add_library name)
  add_library(asset_${name} STATIC)
  add_library(asset::${name} ALIAS asset_${name})
  asset_configure_target(asset_${name})
  set_target_properties(asset_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
  target_include_directories(asset_${name} PUBLIC
                             "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/libasset/include>")
endfunction()

asset_add_library(runtime)
target_link_libraries(asset_runtime PRIVATE
                      PNG::PNG ZLIB::ZLIB asset_found::deflate hwy::hwy)
add_subdirectory(src/runtime/core)
add_subdirectory(src/runtime/image)
add_subdirectory(src/runtime/sprite)
add_subdirectory(src/runtime/anim)
add_subdirectory(src/runtime/iso)
add_subdirectory(src/runtime/draw)
add_subdirectory(src/runtime/scene)
add_subdirectory(src/runtime/infinity)
add_subdirectory(src/runtime/raster)
add_subdirectory(src/runtime/gl)

if(ASSET_BUILD_TOOLS)
  add_subdirectory(src/pipeline)
  add_subdirectory(src/preview)
endif()
