target_sources(asset_pipeline PRIVATE
  bam.cpp
  cpp_header.cpp
  cpp_identifier.cpp
  css.cpp
  exporters.cpp
  flat_clips.cpp
  godot.cpp
  libgdx.cpp
  machines.cpp
  packer_frames.cpp
  phaser.cpp
  pixi.cpp
)
