target_sources(asset_pipeline PRIVATE
  job.cpp
  values.cpp
  workers.cpp
)
