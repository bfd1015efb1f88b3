target_sources(asset_pipeline PRIVATE disk.cpp)
if(WIN32)
  target_sources(asset_pipeline PRIVATE system_windows.cpp)
  # The macros of <windows.h> must reach no other file.
  set_source_files_properties(system_windows.cpp TARGET_DIRECTORY asset_pipeline
                              PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
else()
  target_sources(asset_pipeline PRIVATE system_posix.cpp)
endif()
