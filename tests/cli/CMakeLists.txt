file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${CMAKE_CURRENT_SOURCE_DIR}" test_*.py)
foreach(file IN LISTS modules)
  string(REGEX REPLACE "^test_(.*)\\.py$" "\\1" name "${file}")
  add_test(NAME cli_${name} COMMAND "${ASSET_PYTHON}" -B -m unittest -v test_${name}
           WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
  set_tests_properties(cli_${name} PROPERTIES
                       ENVIRONMENT "ASSET_BIN=${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endforeach()

if(ASSET_SANITIZED)
  set_property(TEST cli_faults APPEND PROPERTY ENVIRONMENT ASSET_FAULT_STRIDE=7)
  # These judge the sources, the manual and other build systems, which a sanitizer does not change.
  set_tests_properties(cli_structure cli_docs cli_manuals cli_build_steps PROPERTIES DISABLED TRUE)
  # LÖVE cannot load a library that needs a sanitizer's runtime.
  set_tests_properties(cli_c_interface PROPERTIES DISABLED TRUE)
endif()
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
  add_library(fault_shim MODULE fault_shim.cpp)
  asset_configure_target(fault_shim)
  target_compile_options(fault_shim PRIVATE -fno-sanitize=all)
  target_link_options(fault_shim PRIVATE -fno-sanitize=all)
  target_link_libraries(fault_shim PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(fault_shim PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
endif()
