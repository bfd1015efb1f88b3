add_library(asset_cli STATIC
  cli/remedy_sink.cpp
  cli/arguments.cpp
  cli/build_files.cpp
  cli/console.cpp
  cli/format_report.cpp
  cli/manual.cpp
  cli/pack_flags.cpp
  cli/parse.cpp
  cli/tool.cpp
  cli/wildcards.cpp
)
asset_configure_target(asset_cli)
target_include_directories(asset_cli PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(asset_cli PUBLIC asset::pipeline PRIVATE CLI11::CLI11)
set_source_files_properties(cli/parse.cpp PROPERTIES
                            COMPILE_DEFINITIONS "ASSET_VERSION=\"${PROJECT_VERSION}\"")

function(asset_add_tool name)
  add_executable(${name} ${ARGN})
  asset_configure_target(${name})
  target_link_libraries(${name} PRIVATE asset_cli)
  # The stack is Linux's, for which the limit of nesting was chosen.
  if(MSVC)
    target_sources(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cli/windows.manifest")
    target_link_options(${name} PRIVATE /STACK:8388608)
  elseif(WIN32)
    target_sources(${name} PRIVATE "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/cli/windows.rc")
    target_link_options(${name} PRIVATE LINKER:--stack,8388608)
  endif()
  add_executable(asset::${name} ALIAS ${name})
  set_property(GLOBAL APPEND PROPERTY ASSET_TOOLS ${name})
endfunction()

add_subdirectory(atlaspack)
add_subdirectory(assetview)
add_subdirectory(isobake)
add_subdirectory(tisconv)
