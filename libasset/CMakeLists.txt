# Declares the static library asset::<name>. Each area's folder adds its own sources.
function(asset_add_library name)
  add_library(asset_${name} STATIC)
  add_library(asset::${name} ALIAS asset_${name})
  asset_configure_target(asset_${name})
  set_target_properties(asset_${name} PROPERTIES POSITION_INDEPENDENT_CODE ON EXPORT_NAME ${name})
  target_include_directories(asset_${name} PUBLIC
                             "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/libasset/include>")
  # Lets the linker drop what a game does not call.
  target_compile_options(asset_${name} PRIVATE
                         "$<IF:$<CXX_COMPILER_ID:MSVC>,/Gy;/Gw,-ffunction-sections;-fdata-sections>")
endfunction()

function(asset_use_highway target)
  if(ASSET_RUNTIME_USES_HIGHWAY)
    target_link_libraries(${target} PRIVATE hwy::hwy)
    # Kernels for SSSE3 would add 18 kB, and serve only processors from before SSE4.2 and AES.
    if(NOT CMAKE_CXX_FLAGS_DEBUG MATCHES "HWY_DISABLED_TARGETS")
      target_compile_definitions(${target} PRIVATE HWY_DISABLED_TARGETS=HWY_SSSE3)
    endif()
  else()
    target_include_directories(${target} PRIVATE
                               "${PROJECT_SOURCE_DIR}/libasset/src/runtime/core/no_highway")
  endif()
endfunction()

asset_add_library(runtime)
asset_use_highway(asset_runtime)
target_link_libraries(asset_runtime PRIVATE PNG::PNG ZLIB::ZLIB)
if(ASSET_RUNTIME_USES_LIBDEFLATE)
  target_link_libraries(asset_runtime PRIVATE asset_found::deflate)
  target_compile_definitions(asset_runtime PRIVATE ASSET_USES_LIBDEFLATE)
endif()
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
