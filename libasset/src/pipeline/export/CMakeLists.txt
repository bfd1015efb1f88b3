target_sources(asset_pipeline PRIVATE
  atlas_html.cpp
  bam.cpp
  cpp_header.cpp
  cpp_identifier.cpp
  css.cpp
  exporters.cpp
  flat_clips.cpp
  godot.cpp
  libgdx.cpp
  packer_json.cpp
  phaser.cpp
  pixi.cpp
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
target_include_directories(asset_pipeline PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
