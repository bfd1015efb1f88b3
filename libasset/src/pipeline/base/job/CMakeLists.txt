target_sources(asset_pipeline PRIVATE
  file_watch.cpp
  job.cpp
  values.cpp
  workers.cpp
)
