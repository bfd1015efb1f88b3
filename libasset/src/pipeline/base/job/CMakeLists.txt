target_sources(asset_pipeline PRIVATE
  file_watch.cpp
  job.cpp
  passed_over.cpp
  values.cpp
  workers.cpp
)
