find_package(PkgConfig REQUIRED)

find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
find_package(hwy REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET GLOBAL libdeflate)

# Without these, all builds but asset::gl and `assetview play`.
pkg_check_modules(epoxy QUIET IMPORTED_TARGET GLOBAL epoxy)
find_package(SDL2 CONFIG QUIET)

if(ASSET_BUILD_TOOLS)
  find_package(Threads REQUIRED)
  find_package(CLI11 REQUIRED)
  find_package(fmt REQUIRED)
  find_package(pugixml REQUIRED)
  pkg_check_modules(libwebp QUIET IMPORTED_TARGET GLOBAL libwebp)  # Without it, no WebP pages.
  pkg_check_modules(libzstd REQUIRED IMPORTED_TARGET GLOBAL libzstd)
  find_path(ASSET_STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb REQUIRED)
endif()
