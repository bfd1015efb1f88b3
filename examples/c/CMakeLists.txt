cmake_minimum_required(VERSION 3.22)
project(hello_c LANGUAGES C)
find_package(asset REQUIRED COMPONENTS c_shared tools)
find_package(SDL2 CONFIG REQUIRED)

asset_add_atlas(hero INPUTS ../../fixtures/hero/hero.pack.json OUTPUT hero)
asset_add_map(land INPUT ../../fixtures/landscape/landscape.tmx OUTPUT land)
add_executable(hello_c main.c)
target_link_libraries(hello_c PRIVATE asset::c_shared $<TARGET_NAME_IF_EXISTS:SDL2::SDL2main> SDL2::SDL2)
