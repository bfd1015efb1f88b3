find_package(nlohmann_json 3.10 REQUIRED)
pkg_check_modules(imagequant REQUIRED IMPORTED_TARGET imagequant)
pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)
find_library(ASSET_SQUISH_LIBRARY squish REQUIRED)  # Its pkg-config file names a missing folder.

add_executable(assetbench
  bc1.cpp
  blit.cpp
  edit.cpp
  frame.cpp
  generated_art.cpp
  load.cpp
  main.cpp
  pack.cpp
  quantize.cpp
  race.cpp
  tiles.cpp
)
asset_configure_target(assetbench)
target_include_directories(assetbench PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(assetbench SYSTEM PRIVATE "${ASSET_STB_INCLUDE_DIR}")
target_link_libraries(assetbench
  PRIVATE asset_cli asset::infinity asset::raster PkgConfig::pixman PNG::PNG
          PkgConfig::imagequant nlohmann_json::nlohmann_json "${ASSET_SQUISH_LIBRARY}")
