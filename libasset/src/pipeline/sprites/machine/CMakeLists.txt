target_sources(asset_pipeline PRIVATE
  check_machine.cpp
  explore.cpp
  machine_graph.cpp
  script.cpp
)
