cmake_minimum_required(VERSION 3.22)
project(hello LANGUAGES C CXX)
find_package(asset REQUIRED)
find_package(SDL2 CONFIG REQUIRED)

asset_add_atlas(hero INPUTS ../../fixtures/hero/hero.pack.json OUTPUT hero)
asset_add_map(land INPUT ../../fixtures/landscape/landscape.tmx OUTPUT land)
add_executable(hello main.cpp)
target_link_libraries(hello PRIVATE asset::sdl $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
