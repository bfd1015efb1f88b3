asset_add_library(infinity)
target_link_libraries(asset_infinity PUBLIC asset::runtime)
target_sources(asset_infinity PRIVATE
  area.cpp
  area_drawer.cpp
  block_decode.cpp
  fields.cpp
  pvrz.cpp
  tile_size.cpp
  tileset.cpp
  tileset_cache.cpp
  tis.cpp
  wed.cpp
)
