target_sources(asset_preview PRIVATE
  captions.cpp
  dressing.cpp
  ground.cpp
  moment.cpp
  performer.cpp
  role_reader.cpp
  scene_fields.cpp
  scene_picture.cpp
  scene_reader.cpp
  scene_stage.cpp
)
