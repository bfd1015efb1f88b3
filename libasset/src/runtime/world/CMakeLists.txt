target_sources(asset_runtime PRIVATE
  world.cpp
)
