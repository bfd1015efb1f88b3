asset_add_library(raster)
target_link_libraries(asset_raster PUBLIC asset::runtime)
asset_use_highway(asset_raster)
target_sources(asset_raster PRIVATE
  blend.cpp
  effects.cpp
  light.cpp
  sample.cpp
  software_backend.cpp
  triangles.cpp
  upright.cpp
)
