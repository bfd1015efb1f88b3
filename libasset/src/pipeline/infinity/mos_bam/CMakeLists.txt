target_sources(asset_pipeline PRIVATE
  bam_format.cpp
  bam_from_atlas.cpp
  bam_palette.cpp
  bam_parse.cpp
  container.cpp
  mos.cpp
  page_packing.cpp
  page_series.cpp
  plain_bam.cpp
  source_pages.cpp
  write_mos_bam.cpp
)
