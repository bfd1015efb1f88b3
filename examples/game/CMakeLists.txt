# A project of its own: it is no part of libasset's build.
cmake_minimum_required(VERSION 3.22)
project(lanterns LANGUAGES C CXX)

set(ASSET_GIT_URL "" CACHE STRING "Build libasset from this repository, in place of an installed one")
set(ASSET_GIT_TAG main CACHE STRING "Its branch or commit")
if(ASSET_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(asset GIT_REPOSITORY "${ASSET_GIT_URL}" GIT_TAG "${ASSET_GIT_TAG}")
  FetchContent_MakeAvailable(asset)
else()
  find_package(asset 0.1 REQUIRED COMPONENTS sdl)
endif()
find_package(SDL2 CONFIG REQUIRED)

set(art "${PROJECT_SOURCE_DIR}/../../fixtures")
asset_add_atlas(hero_atlas INPUTS "${art}/hero/hero.pack.json" OUTPUT data/hero
                FLAGS --export cpp BYPRODUCTS data/hero.ids.hpp)
asset_add_map(land_map INPUT "${art}/landscape/landscape.tmx" OUTPUT data/land)

add_executable(lanterns game.cpp hero.cpp main.cpp)
add_dependencies(lanterns hero_atlas land_map)
target_include_directories(lanterns PRIVATE "${PROJECT_BINARY_DIR}/data")
target_link_libraries(lanterns PRIVATE asset::sdl SDL2::SDL2)
