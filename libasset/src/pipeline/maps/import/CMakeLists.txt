target_sources(asset_pipeline PRIVATE
  flare_map.cpp
  flare_tileset.cpp
  height_csv.cpp
  height_picture.cpp
  import_map.cpp
  tiled_data.cpp
  tiled_file.cpp
  tiled_grid.cpp
  tiled_map.cpp
  tiled_objects.cpp
  tiled_properties.cpp
  tiled_tilesets.cpp
)
