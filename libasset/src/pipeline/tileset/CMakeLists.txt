target_sources(asset_pipeline PRIVATE
  area_picture.cpp
  block_tiles.cpp
  check_files.cpp
  conversion.cpp
  convert.cpp
  convert_folder.cpp
  enlarge.cpp
  export_manifest.cpp
  export_tileset.cpp
  fidelity.cpp
  import_tileset.cpp
  liquid_plan.cpp
  liquids.cpp
  minimap.cpp
  mod_folder.cpp
  page_files.cpp
  page_plan.cpp
  palette_tiles.cpp
  plain_wed.cpp
  pvrz_file.cpp
  rename_area.cpp
  shared_tiles.cpp
  source.cpp
  tile_layout.cpp
  tile_sheet.cpp
  tiles.cpp
  wed_edit.cpp
  write_tileset.cpp
)

add_subdirectory(../archive archive)
add_subdirectory(../mos_bam mos_bam)
