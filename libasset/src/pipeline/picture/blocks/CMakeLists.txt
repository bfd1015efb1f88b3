target_sources(asset_pipeline PRIVATE
  bc1_flat.cpp
  bc1_plan.cpp
  bc3_alpha.cpp
  block_encode.cpp
)
