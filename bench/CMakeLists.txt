find_package(nlohmann_json 3.10 REQUIRED)
asset_find_library(astcenc astcenc.h REQUIRED)
asset_find_library(imagequant libimagequant.h REQUIRED)
asset_find_library(pixman-1 pixman.h REQUIRED)
asset_find_library(squish squish.h REQUIRED)

add_executable(assetbench
  bc1.cpp
  bc7.cpp
  blit.cpp
  edit.cpp
  fill.cpp
  frame.cpp
  generated_art.cpp
  load.cpp
  main.cpp
  pack.cpp
  png.cpp
  quantize.cpp
  race.cpp
  staged_art.cpp
  tiles.cpp
)
asset_configure_target(assetbench)
target_include_directories(assetbench PRIVATE "${PROJECT_SOURCE_DIR}")
target_include_directories(assetbench SYSTEM PRIVATE "${ASSET_STB_INCLUDE_DIR}")
target_link_libraries(assetbench
  PRIVATE asset_cli asset::infinity asset::raster asset_found::pixman-1 PNG::PNG ZLIB::ZLIB
          asset_found::imagequant asset_found::squish nlohmann_json::nlohmann_json
          asset_found::astcenc hwy::hwy)
