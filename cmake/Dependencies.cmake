include("${CMAKE_CURRENT_LIST_DIR}/AssetFindLibrary.cmake")

find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(hwy REQUIRED)
find_path(ASSET_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED)
asset_find_library(deflate libdeflate.h deflatestatic REQUIRED)

# Without these, all builds but asset::gl and `assetview play`.
asset_find_library(epoxy epoxy/gl.h)
find_package(SDL2 CONFIG QUIET)

if(ASSET_BUILD_TOOLS)
  find_package(Threads REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(pugixml REQUIRED)
  asset_find_library(webp webp/encode.h)  # Without it, no WebP pages.
  asset_find_library(zstd zstd.h zstd_static REQUIRED)
  find_path(ASSET_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
endif()
