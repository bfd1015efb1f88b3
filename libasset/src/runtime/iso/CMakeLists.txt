target_sources(asset_runtime PRIVATE
  cell_shape.cpp
  depth_file.cpp
  depth_key.cpp
  depth_table.cpp
  draw_order.cpp
  map_reader.cpp
  projection.cpp
  properties.cpp
  property_reader.cpp
  tile_map.cpp
)
