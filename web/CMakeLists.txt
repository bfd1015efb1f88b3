# The runtime as WebAssembly. A project of its own, which scripts/package-web builds with Emscripten.
cmake_minimum_required(VERSION 3.22)
project(asset_web LANGUAGES CXX)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(runtime "${root}/libasset/src/runtime")

add_executable(runtime)
target_compile_features(runtime PRIVATE cxx_std_20)
target_compile_definitions(runtime PRIVATE NDEBUG)
target_compile_options(runtime PRIVATE -fno-exceptions -fno-rtti -ffp-contract=off -msimd128
                       "-ffile-prefix-map=${root}/=" -Wall -Wextra -Wno-missing-field-initializers)
target_include_directories(runtime PRIVATE "${root}/libasset/include" "${runtime}"
                           "${runtime}/core/no_highway" "${PROJECT_BINARY_DIR}/include")

# Only these headers of the host, and not its C library's beside them.
find_path(ASSET_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED
          HINTS /usr/include NO_CMAKE_FIND_ROOT_PATH)
file(COPY "${ASSET_UTFCPP_INCLUDE_DIR}/utf8" DESTINATION include)

file(READ "${runtime}/draw/effects.glsl" ASSET_EFFECTS_TEXT)
file(CONFIGURE OUTPUT include/effects.inc CONTENT "R\"glsl(@ASSET_EFFECTS_TEXT@)glsl\"\n" @ONLY)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${runtime}/draw/effects.glsl")

# Compiles folders as one unit, since the standard headers take most of the time.
function(add_unit name optimization)
  list(TRANSFORM ARGN APPEND /*.cpp)
  file(GLOB sources CONFIGURE_DEPENDS ${ARGN})
  # The browser fetches files and decodes pictures: see native/platform.cpp.
  list(FILTER sources EXCLUDE REGEX "/(png_[a-z]+|inflate|file_reader)\\.cpp$")
  list(TRANSFORM sources REPLACE "(.+)" "#include \"\\1\"\n")
  list(JOIN sources "" text)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${text}" @ONLY)
  target_sources(runtime PRIVATE "${PROJECT_BINARY_DIR}/${name}.cpp")
  set_source_files_properties("${PROJECT_BINARY_DIR}/${name}.cpp" PROPERTIES
                              COMPILE_OPTIONS ${optimization})
endfunction()

foreach(area core image sprite anim iso gl c)
  add_unit(${area} -Oz "${runtime}/${area}")
endforeach()
foreach(area draw scene game)
  add_unit(${area} -Os "${runtime}/${area}")
endforeach()
add_unit(native -Os "${PROJECT_SOURCE_DIR}/native")

# The functions that the TypeScript declares are the ones to link.
file(STRINGS src/runtime.d.ts exports REGEX "^ +_[a-z0-9_]+\\(")
string(REGEX MATCHALL " _[a-z0-9_]+" exports "${exports}")
list(TRANSFORM exports STRIP)
list(JOIN exports "," exports)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/runtime.d.ts)

set_target_properties(runtime PROPERTIES SUFFIX .mjs)
target_link_options(runtime PRIVATE -Oz -msimd128 --no-entry -Wno-version-check
  -sEXPORTED_FUNCTIONS=${exports}
  -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8,HEAP32,HEAPU32,HEAP64,HEAPF32,HEAPF64,UTF8ToString,stringToUTF8
  -sINCOMING_MODULE_JS_API=wasmBinary,locateFile -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=2MB -sSTACK_SIZE=1MB
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0
  -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)

# conda-forge has built these libraries, where the default ones would take minutes to compile. "debug"
# only means that they keep their assertions.
target_link_options(runtime PRIVATE -nodefaultlibs)
target_link_libraries(runtime PRIVATE c-debug c++-noexcept c++abi-debug-noexcept dlmalloc compiler_rt
                      noexit)
