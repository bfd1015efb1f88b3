target_sources(asset_preview PRIVATE
  atlas_html.cpp
)

# Writes the bytes of `file` as a list for an array's braces; a string literal is too short on MSVC.
function(asset_embed file)
  file(READ "${file}" digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${file}.inc" CONTENT "${bytes}\n")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
endfunction()

asset_embed(atlas_viewer.css)
asset_embed(atlas_viewer.html)
asset_embed(atlas_viewer.js)
target_include_directories(asset_preview PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
