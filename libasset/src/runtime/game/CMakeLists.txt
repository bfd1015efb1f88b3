target_sources(asset_runtime PRIVATE
  camera.cpp
  character.cpp
  level.cpp
  light.cpp
  page_texture.cpp
  sprites.cpp
)
