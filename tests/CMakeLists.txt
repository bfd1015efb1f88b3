find_package(Catch2 REQUIRED)
# The system's Python comes first, since the packaged modules are installed for it alone.
find_program(ASSET_PYTHON python3 HINTS /usr/bin REQUIRED)

add_library(asset_test_support STATIC
  support/allocations.cpp
  support/files.cpp
  support/main.cpp
)
asset_configure_target(asset_test_support)
target_include_directories(asset_test_support PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_link_libraries(asset_test_support PUBLIC Catch2::Catch2 asset::pipeline)
target_compile_definitions(asset_test_support
  PUBLIC ASSET_CATCH_MAJOR=${Catch2_VERSION_MAJOR}
  PRIVATE "ASSET_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
set_source_files_properties(support/main.cpp PROPERTIES COMPILE_OPTIONS $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)

# One program an area, so that a change to one rebuilds little.
function(asset_add_tests area)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;LIBRARIES")
  add_executable(test_${area} ${arg_SOURCES})
  asset_configure_target(test_${area})
  # Optimising test code takes longer than it saves.
  target_compile_options(test_${area} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  set_target_properties(test_${area} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  target_link_libraries(test_${area} PRIVATE asset_test_support ${arg_LIBRARIES})
  add_test(NAME ${area} COMMAND test_${area})
endfunction()

add_subdirectory(runtime)
add_subdirectory(pipeline)
add_subdirectory(fuzz)
add_subdirectory(manual)
add_subdirectory(v1)
if(WIN32)
  add_subdirectory(windows)
else()
  add_subdirectory(cli)
endif()
if(NOT CMAKE_CROSSCOMPILING)
  add_subdirectory(web)
endif()
