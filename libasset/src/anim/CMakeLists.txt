target_sources(asset_runtime PRIVATE
  clip_player.cpp
  facing.cpp
)
