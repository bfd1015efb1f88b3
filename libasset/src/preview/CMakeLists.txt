# Internal: what assetview draws.
asset_add_library(preview)
target_link_libraries(asset_preview PUBLIC asset::pipeline asset::raster)

target_sources(asset_preview PRIVATE
  overlays/area_marks.cpp
  overlays/guides.cpp
  overlays/map_overlays.cpp
  pictures/area_loop.cpp
  pictures/area_picture.cpp
  pictures/area_rows.cpp
  pictures/atlas_picture.cpp
  pictures/clip_cells.cpp
  pictures/clip_grid.cpp
  pictures/clip_picture.cpp
  pictures/loss_picture.cpp
  pictures/map_picture.cpp
  pictures/world_picture.cpp
  pictures/painter.cpp
  pictures/placed_world.cpp
  pictures/rendering.cpp
  pictures/trace.cpp
  scene/actor_instance.cpp
  scene/actor_reader.cpp
  scene/captions.cpp
  scene/decorations.cpp
  scene/ground.cpp
  scene/scene_fields.cpp
  scene/scene_picture.cpp
  scene/scene_reader.cpp
  scene/scene_stage.cpp
  scene/snapshot.cpp
  sources/built_files.cpp
  sources/file_content.cpp
)
add_subdirectory(viewer)
add_subdirectory(web)
