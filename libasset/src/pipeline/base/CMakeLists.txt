target_sources(asset_pipeline PRIVATE
  job/file_watch.cpp
  job/job.cpp
  job/passed_over.cpp
  job/values.cpp
  job/workers.cpp
  output/depfile.cpp
  output/file_names.cpp
  output/journal.cpp
  output/json_writer.cpp
  output/output_commit.cpp
  output/output_record.cpp
  output/output_set.cpp
  output/ownership.cpp
  read/base64.cpp
  read/flare_text.cpp
  read/folder_search.cpp
  read/names.cpp
  read/reference.cpp
  read/text_file.cpp
  read/unicode.cpp
  read/xml.cpp
  system/disk.cpp
)
if(WIN32)
  target_sources(asset_pipeline PRIVATE system/system_windows.cpp)
  # The macros of <windows.h> must reach no other file.
  set_source_files_properties(system/system_windows.cpp TARGET_DIRECTORY asset_pipeline
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(asset_pipeline PRIVATE system/system_posix.cpp)
endif()
