target_sources(asset_pipeline PRIVATE
  improve_order.cpp
  likeness.cpp
  merge.cpp
  page_filler.cpp
  place_grid.cpp
  place_kept.cpp
  place_tight.cpp
  previous_layout.cpp
  shared_layout.cpp
  waiting_groups.cpp
)
