target_sources(asset_preview PRIVATE
  art.cpp
  captions.cpp
  dressing.cpp
  ground.cpp
  moment.cpp
  performer.cpp
  role_reader.cpp
  scene_fields.cpp
  scene_reader.cpp
  scene_stage.cpp
)
