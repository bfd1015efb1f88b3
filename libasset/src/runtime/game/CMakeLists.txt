target_sources(asset_runtime PRIVATE
  camera.cpp
  character.cpp
  level.cpp
  light.cpp
  sprites.cpp
)
