target_sources(asset_pipeline PRIVATE
  aseprite.cpp
  aseprite_json.cpp
  aseprite_timeline.cpp
  bam.cpp
  flare.cpp
  font.cpp
  import.cpp
  import_file.cpp
  libgdx.cpp
  own_atlas.cpp
  packer_fields.cpp
  packer_json.cpp
  page_regions.cpp
  picture.cpp
  sheet.cpp
  starling.cpp
)
