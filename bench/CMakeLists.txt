add_executable(assetbench
  generated_art.cpp
  main.cpp
  pack.cpp
  race.cpp
)
asset_configure_target(assetbench)
target_include_directories(assetbench PRIVATE "${PROJECT_SOURCE_DIR}")
target_link_libraries(assetbench PRIVATE asset_cli PNG::PNG)
