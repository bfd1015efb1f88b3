target_sources(asset_pipeline PRIVATE
  area_picture.cpp
  bam_folder.cpp
  check_files.cpp
  conversion.cpp
  convert.cpp
  convert_folder.cpp
  convert_mos_bam.cpp
  export_manifest.cpp
  export_tileset.cpp
  import_tileset.cpp
  liquids.cpp
  minimap.cpp
  mod_folder.cpp
  rename_area.cpp
  shared_tiles.cpp
  wed_fit.cpp
)
