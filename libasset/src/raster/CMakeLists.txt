asset_add_library(raster)
target_link_libraries(asset_raster PUBLIC asset::runtime PRIVATE hwy::hwy)
target_sources(asset_raster PRIVATE
  blend.cpp
  quad.cpp
  sampler.cpp
  software_backend.cpp
)
