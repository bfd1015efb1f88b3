target_sources(asset_preview PRIVATE
  actor_instance.cpp
  actor_reader.cpp
  captions.cpp
  decorations.cpp
  ground.cpp
  scene_fields.cpp
  scene_picture.cpp
  scene_reader.cpp
  scene_stage.cpp
  snapshot.cpp
)
