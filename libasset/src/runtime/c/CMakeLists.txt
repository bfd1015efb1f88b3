asset_add_library(c)
target_link_libraries(asset_c PRIVATE asset::gl)
target_sources(asset_c PRIVATE
  batches.cpp
  character.cpp
  crowd.cpp
  drawing.cpp
  errors.cpp
  frame.cpp
  gl.cpp
  ground.cpp
  level.cpp
  loader.cpp
  sprites.cpp
)
# The linker decides what the shared library exports.
set_target_properties(asset_c PROPERTIES CXX_VISIBILITY_PRESET default)

get_property(has_shared_libraries GLOBAL PROPERTY TARGET_SUPPORTS_SHARED_LIBS)
if(NOT has_shared_libraries)
  return()
endif()

add_library(asset_c_shared SHARED $<TARGET_OBJECTS:asset_c>)
add_library(asset::c_shared ALIAS asset_c_shared)
target_link_libraries(asset_c_shared PRIVATE asset::gl)
target_include_directories(asset_c_shared INTERFACE
                           "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/libasset/include>")
set_target_properties(asset_c_shared PROPERTIES
  EXPORT_NAME c_shared OUTPUT_NAME asset LINKER_LANGUAGE CXX
  VERSION ${PROJECT_VERSION} SOVERSION 1
  LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/lib")
# A game that embeds this project builds it only if it links it.
if(NOT ASSET_INSTALL)
  set_target_properties(asset_c_shared PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(WIN32)
  set(header "${PROJECT_SOURCE_DIR}/libasset/include/asset/asset.h")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
  file(READ "${header}" declarations)
  string(REGEX MATCHALL "asset_[a-z_]+\\(" functions "${declarations}")
  string(REGEX REPLACE "\\(;?" "\n" functions "${functions}")
  file(CONFIGURE OUTPUT asset.def CONTENT "EXPORTS\n@functions@" @ONLY)
  target_sources(asset_c_shared PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/asset.def")
elseif(APPLE)
  target_link_options(asset_c_shared PRIVATE "LINKER:-exported_symbol,_asset_*,-dead_strip")
else()
  file(CONFIGURE OUTPUT asset.exports CONTENT "{ global: asset_*; local: *; };\n")
  target_link_options(asset_c_shared PRIVATE
    "LINKER:--version-script=${CMAKE_CURRENT_BINARY_DIR}/asset.exports,--gc-sections")
endif()
