target_sources(asset_preview PRIVATE
  atlas_html.cpp
  describe_atlas.cpp
  page_regions.cpp
)

# Joins files of page/ into `name`.inc, as a list of bytes for an array's braces; a string literal is
# too short on MSVC. Modules become one by losing their imports and exports, so their top-level
# names must differ, and each must come after those that it uses as it loads.
function(asset_embed name)
  set(joined "")
  foreach(file IN LISTS ARGN)
    file(READ "page/${file}" text)
    string(APPEND joined "\n${text}")
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "page/${file}")
  endforeach()
  string(REGEX REPLACE "\nimport [^;]*;" "" joined "${joined}")
  string(REPLACE "\nexport " "\n" joined "${joined}")
  string(STRIP "${joined}" joined)
  string(HEX "${joined}\n" digits)
  string(REGEX REPLACE "(..)" "0x\\1," bytes "${digits}")
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/${name}.inc" CONTENT "${bytes}\n")
endfunction()

asset_embed(page_html page.html)
asset_embed(page_css page.css)
asset_embed(page_js
  dom.js format.js geometry.js layer.js marks.js gestures.js
  atlas.js state.js playback.js search.js selection.js area.js
  sprites.js guides.js sprite_view.js pages_view.js stage.js inset.js
  library.js timeline.js details.js area_panel.js controls.js keys.js main.js)
target_include_directories(asset_preview PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
