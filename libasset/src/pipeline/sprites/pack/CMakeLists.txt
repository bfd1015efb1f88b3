target_sources(asset_pipeline PRIVATE
  build_atlas.cpp
  check_atlas.cpp
  pack_atlas.cpp
  settle_settings.cpp
  unpack_atlas.cpp
)
