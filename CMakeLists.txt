cmake_minimum_required(VERSION 3.22)
project(asset VERSION 0.1.0 DESCRIPTION "An asset pipeline for 2D and isometric games"
        LANGUAGES C CXX)

option(ASSET_BUILD_TOOLS "Build the pipeline and its command-line tools" ON)
option(ASSET_BUILD_TESTS "Build the tests" OFF)
option(ASSET_BUILD_BENCH "Build assetbench, which links the peers" OFF)
option(ASSET_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")

include(cmake/CompilerSettings.cmake)
include(cmake/Dependencies.cmake)

add_subdirectory(libasset)
if(ASSET_BUILD_TOOLS)
  add_subdirectory(tools)
endif()
if(ASSET_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(ASSET_BUILD_BENCH)
  add_subdirectory(bench)
endif()
