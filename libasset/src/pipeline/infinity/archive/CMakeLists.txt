target_sources(asset_pipeline PRIVATE
  bif.cpp
  extract.cpp
  game_folder.cpp
  key.cpp
)
