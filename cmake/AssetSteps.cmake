# The build steps asset_add_atlas, asset_add_map and asset_add_tileset. docs/projects.md has the manual.

include_guard(GLOBAL)
cmake_policy(PUSH)
cmake_policy(VERSION 3.22)

set(ASSET_TOOLS_DIR "" CACHE PATH "The folder of libasset's tools, as built for the machine that builds")

function(_asset_find_tool tool result)
  if(NOT ASSET_TOOLS_DIR AND NOT CMAKE_CROSSCOMPILING AND TARGET asset::${tool})
    set(${result} "$<TARGET_FILE:asset::${tool}>" PARENT_SCOPE)
    return()
  endif()
  # The prefixes of a cross build hold programs for the other machine.
  set(where NO_CMAKE_PATH NO_CMAKE_SYSTEM_PATH NO_PACKAGE_ROOT_PATH)
  if(ASSET_TOOLS_DIR)
    set(where PATHS "${ASSET_TOOLS_DIR}" NO_DEFAULT_PATH)
  endif()
  unset(_asset_program)
  find_program(_asset_program ${tool} ${where} NO_CMAKE_FIND_ROOT_PATH NO_CACHE)
  if(NOT _asset_program)
    message(FATAL_ERROR "${tool} was not found. Build or install libasset's tools for this machine, "
                        "and put their folder on the PATH or in ASSET_TOOLS_DIR.")
  endif()
  set(${result} "${_asset_program}" PARENT_SCOPE)
endfunction()

# Sets arg_INPUTS and arg_OUTPUT, both absolute, and arg_FLAGS, arg_DEPENDS and arg_BYPRODUCTS.
macro(_asset_read_arguments inputs_keyword)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT" "${inputs_keyword};FLAGS;DEPENDS;BYPRODUCTS")
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION}: unknown arguments: ${arg_UNPARSED_ARGUMENTS}")
  elseif(NOT DEFINED arg_${inputs_keyword} OR NOT DEFINED arg_OUTPUT)
    message(FATAL_ERROR "${CMAKE_CURRENT_FUNCTION} needs ${inputs_keyword} and OUTPUT")
  endif()
  set(given "${arg_${inputs_keyword}}")
  set(arg_INPUTS "")
  foreach(input IN LISTS given)
    cmake_path(ABSOLUTE_PATH input NORMALIZE)
    list(APPEND arg_INPUTS "${input}")
  endforeach()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
endmacro()

# The stamp is the rule's first output, since the tools leave a file untouched when its bytes stay.
function(_asset_add_step target tool command)
  _asset_find_tool(${tool} program)
  set(stamp "${CMAKE_CURRENT_BINARY_DIR}/${target}.stamp")
  set(outputs "")
  set(declared "")
  foreach(file IN LISTS ARGN arg_BYPRODUCTS)
    cmake_path(ABSOLUTE_PATH file BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)
    list(APPEND outputs "${file}")
    list(APPEND declared --declared "${file}")
  endforeach()
  # For Make, CMake adds each depfile to what it has gathered, so a removed input would stay there
  # and have the step run in every build.
  set(forget "")
  if(CMAKE_GENERATOR MATCHES "Make")
    set(forget COMMAND "${CMAKE_COMMAND}" -E rm -f "CMakeFiles/${target}.dir/compiler_depend.internal")
  endif()
  add_custom_command(
    OUTPUT "${stamp}" ${outputs}
    COMMAND "${program}" ${command} ${arg_INPUTS} -o "${arg_OUTPUT}" --stamp "${stamp}"
            --depfile "${stamp}.d" --remake-missing ${declared} ${arg_FLAGS}
    ${forget}
    DEPENDS "${program}" ${arg_DEPENDS}
    DEPFILE "${stamp}.d"
    COMMENT "${tool} ${command}: ${target}"
    VERBATIM)
  add_custom_target(${target} ALL DEPENDS "${stamp}")
endfunction()

function(asset_add_atlas target)
  _asset_read_arguments(INPUTS)
  string(REGEX REPLACE "\\.atlas\\.json$" "" arg_OUTPUT "${arg_OUTPUT}")
  _asset_add_step(${target} atlaspack pack "${arg_OUTPUT}.atlas.json")
endfunction()

function(asset_add_map target)
  _asset_read_arguments(INPUT)
  _asset_add_step(${target} isobake bake)
endfunction()

function(asset_add_tileset target)
  _asset_read_arguments(INPUT)
  set(command convert)
  if(EXISTS "${arg_INPUTS}/tileset.json")
    set(command import)
  endif()
  _asset_add_step(${target} tisconv ${command})
endfunction()

cmake_policy(POP)
