target_sources(asset_pipeline PRIVATE
  clip_globs.cpp
  clips.cpp
  find_clips.cpp
  frame_geometry.cpp
  list_sources.cpp
  load_file.cpp
  load_sprites.cpp
  make_sprite.cpp
  sprite_set.cpp
  stated_clip.cpp
  trim.cpp
)
