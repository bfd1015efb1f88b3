target_sources(asset_pipeline PRIVATE
  block_tiles.cpp
  enlarge.cpp
  fidelity.cpp
  liquid_plan.cpp
  page_plan.cpp
  palette_tiles.cpp
  plain_wed.cpp
  pvrz_file.cpp
  pvrz_pages.cpp
  source.cpp
  tile_layout.cpp
  tile_sheet.cpp
  tiles.cpp
  wed_edit.cpp
  write_tileset.cpp
)
