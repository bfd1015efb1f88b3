target_sources(asset_pipeline PRIVATE
  bake_map.cpp
  depth_layers.cpp
  depth_writer.cpp
  map_numbers.cpp
  map_writer.cpp
  shared_atlas.cpp
  tile_art.cpp
)
