target_sources(asset_pipeline PRIVATE
  alpha.cpp
  resample.cpp
  restore_frame.cpp
)
