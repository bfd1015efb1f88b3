# Finds a C library that has no CMake package on some systems, without pkg-config, which Windows
# lacks. Makes the target asset_found::<name> if it is there. The rest of the arguments are the names
# that its file may have, and REQUIRED.
function(asset_find_library name header)
  if(TARGET asset_found::${name})
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 2 arg REQUIRED "" "")
  string(TOUPPER "ASSET_${name}" prefix)
  find_path(${prefix}_INCLUDE_DIR ${header} PATH_SUFFIXES ${name})
  find_library(${prefix}_LIBRARY NAMES ${name} lib${name} ${arg_UNPARSED_ARGUMENTS} NAMES_PER_DIR)
  mark_as_advanced(${prefix}_INCLUDE_DIR ${prefix}_LIBRARY)
  if(${prefix}_INCLUDE_DIR AND ${prefix}_LIBRARY)
    add_library(asset_found::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(asset_found::${name} PROPERTIES IMPORTED_LOCATION "${${prefix}_LIBRARY}"
                          INTERFACE_INCLUDE_DIRECTORIES "${${prefix}_INCLUDE_DIR}")
  elseif(arg_REQUIRED)
    message(FATAL_ERROR "The library ${name} or its header ${header} was not found. Install it, or "
                        "add its folder to CMAKE_PREFIX_PATH.")
  endif()
endfunction()
