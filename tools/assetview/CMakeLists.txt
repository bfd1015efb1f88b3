# Apart from the commands, so that the fuzzer can link it.
add_library(assetview_scene STATIC
  area_marks.cpp
  map_overlays.cpp
  scene/art.cpp
  scene/captions.cpp
  scene/dressing.cpp
  scene/ground.cpp
  scene/moment.cpp
  scene/performer.cpp
  scene/role_reader.cpp
  scene/scene_fields.cpp
  scene/scene_reader.cpp
  scene/scene_stage.cpp
)
asset_configure_target(assetview_scene)
target_include_directories(assetview_scene PUBLIC ..)
target_link_libraries(assetview_scene PUBLIC asset::pipeline asset::raster)

asset_add_tool(assetview
  area_loop.cpp
  area_picture.cpp
  atlas_picture.cpp
  clip_picture.cpp
  command_area.cpp
  command_atlas.cpp
  command_clip.cpp
  command_map.cpp
  command_trace.cpp
  main.cpp
  options.cpp
  painter.cpp
  play/atlas_stage.cpp
  play/command_play.cpp
  play/hud.cpp
  play/open_stage.cpp
  play/viewer.cpp
  scene/command_scene.cpp
  scene/stage_flags.cpp
  stream_png.cpp
)
target_link_libraries(assetview PRIVATE assetview_scene)

if(SDL2_FOUND)
  target_sources(assetview PRIVATE play/sdl_window.cpp)
  target_link_libraries(assetview PRIVATE SDL2::SDL2 $<TARGET_NAME_IF_EXISTS:asset::gl>)
  set_source_files_properties(play/sdl_window.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                              COMPILE_DEFINITIONS ASSET_HAS_GL=$<TARGET_EXISTS:asset::gl>)
  # Never built: it gives the linter a compile command for the file that this build leaves out.
  add_library(assetview_no_window OBJECT EXCLUDE_FROM_ALL play/no_window.cpp)
  asset_configure_target(assetview_no_window)
  target_link_libraries(assetview_no_window PRIVATE assetview_scene asset_cli)
else()
  target_sources(assetview PRIVATE play/no_window.cpp)
endif()
