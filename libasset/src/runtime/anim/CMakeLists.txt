target_sources(asset_runtime PRIVATE
  animator.cpp
  clip_player.cpp
  facing.cpp
  guard.cpp
  machine.cpp
  machine_binding.cpp
  machine_reader.cpp
  machine_run.cpp
  packed_machine.cpp
  rule_reader.cpp
  save.cpp
)
