# The runtime as WebAssembly. A project of its own, which scripts/package-web builds with Emscripten.
cmake_minimum_required(VERSION 3.22)
project(asset_web LANGUAGES CXX)

cmake_path(GET PROJECT_SOURCE_DIR PARENT_PATH root)
set(runtime "${root}/libasset/src/runtime")
set_property(DIRECTORY PROPERTY CMAKE_CONFIGURE_DEPENDS src/runtime.d.ts "${runtime}/draw/effects.glsl")

add_library(units OBJECT)
target_compile_features(units PRIVATE cxx_std_20)
target_compile_definitions(units PRIVATE NDEBUG)
target_compile_options(units PRIVATE -flto -msimd128 -ffp-contract=off -fno-exceptions -fno-rtti
  -fno-threadsafe-statics -fno-c++-static-destructors -fno-sized-deallocation
  -Wall -Wextra -Wno-missing-field-initializers)
target_include_directories(units PRIVATE "${root}/libasset/include" "${runtime}"
                           "${runtime}/core/no_highway" "${PROJECT_BINARY_DIR}/include")

# Only these headers of the host, and not its C library's beside them.
find_path(ASSET_UTFCPP_INCLUDE_DIR utf8/unchecked.h PATH_SUFFIXES utf8cpp REQUIRED
          HINTS /usr/include NO_CMAKE_FIND_ROOT_PATH)
file(COPY "${ASSET_UTFCPP_INCLUDE_DIR}/utf8" DESTINATION include)

file(READ "${runtime}/draw/effects.glsl" effects)
string(REGEX REPLACE "//[^\n]*" "" effects "${effects}")
string(REGEX REPLACE "[ \n]*([*/=<>,;{}|&])[ \n]*" "\\1" effects "${effects}")
file(CONFIGURE OUTPUT include/effects.inc CONTENT "R\"glsl(@effects@)glsl\"\n" @ONLY)

# Compiles files as one unit, since the standard headers take most of the time.
function(add_unit name optimization)
  list(TRANSFORM ARGN REPLACE "(.+)" "#include \"\\1\"\n")
  list(JOIN ARGN "" text)
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "${text}" @ONLY)
  target_sources(units PRIVATE "${PROJECT_BINARY_DIR}/${name}.cpp")
  set_source_files_properties("${PROJECT_BINARY_DIR}/${name}.cpp" PROPERTIES
                              COMPILE_OPTIONS "${optimization}")
endfunction()

# What runs for each sprite of a frame is compiled for speed, and all else for size.
set(for_size -Oz -Xclang -disable-llvm-passes) # These are optimised together, below.
set(hot anim/clip_player.cpp c/crowd.cpp draw/layer_batches.cpp draw/radix_sort.cpp
        draw/recording.cpp scene/crowd_clips.cpp)
list(TRANSFORM hot PREPEND "${runtime}/")
foreach(area core image sprite anim iso draw scene game gl c)
  file(GLOB sources CONFIGURE_DEPENDS "${runtime}/${area}/*.cpp")
  # The browser does the work of these: see native/platform.cpp.
  list(FILTER sources EXCLUDE REGEX "/(abort|png_[a-z]+|inflate|file_reader|real_text)\\.cpp$")
  list(REMOVE_ITEM sources ${hot})
  add_unit(${area} "${for_size}" ${sources})
endforeach()
file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
add_unit(native "${for_size}" ${sources})
# Emscripten's own build of these parts of libc++ is for speed.
set(libcxx "${EMSCRIPTEN_ROOT_PATH}/system/lib/libcxx/src")
add_unit(standard "${for_size};-D_LIBCPP_BUILDING_LIBRARY;-I${libcxx};-w" filesystem/path.cpp hash.cpp
         string.cpp)
# The last, since the first copy of an inline function is the one that is kept.
add_unit(hot -O2 ${hot})

# The functions that the TypeScript declares are the ones to link.
file(STRINGS src/runtime.d.ts exports REGEX "^ +_[a-z0-9_]+\\(")
string(REGEX MATCHALL " _[a-z0-9_]+" exports "${exports}")
list(TRANSFORM exports STRIP)
list(JOIN exports "," exports)
string(REGEX REPLACE "(^|,)_" "\\1" public_names "${exports}")

# The linker's own optimiser inlines each template's copies before it could merge them.
set(simplify "function(sroa,lower-expect,simplifycfg,instcombine<no-verify-fixpoint>),mergefunc")
set(pass_in_registers "cgscc(argpromotion),function(sroa,instcombine<no-verify-fixpoint>),mergefunc")
# A call is cheap in WebAssembly, and small functions compress better than large ones. Costs are 100
# times their usual scale, which all but cancels the fixed bonus for inlining a function's only call.
set(inline_little -inline-instr-cost=500 -inline-call-penalty=500 -inline-threshold=500)
execute_process(COMMAND em-config LLVM_ROOT OUTPUT_VARIABLE llvm OUTPUT_STRIP_TRAILING_WHITESPACE
                COMMAND_ERROR_IS_FATAL ANY)
add_custom_command(OUTPUT whole.o DEPENDS $<TARGET_OBJECTS:units> COMMAND_EXPAND_LISTS VERBATIM
  COMMAND "${llvm}/llvm-link" $<TARGET_OBJECTS:units> -o linked.bc
  COMMAND "${llvm}/opt" linked.bc -o whole.bc -internalize-public-api-list=${public_names}
    "-passes=internalize,globaldce,${simplify},default<Oz>,${pass_in_registers}" ${inline_little}
  COMMAND "${llvm}/llc" whole.bc -o whole.o -O2 -filetype=obj -disable-lsr
    -combiner-global-alias-analysis=false)

add_executable(runtime whole.o)
add_dependencies(runtime units)
set_target_properties(runtime PROPERTIES SUFFIX .mjs LINKER_LANGUAGE CXX)
target_link_options(runtime PRIVATE -Oz -msimd128 --no-entry -Wno-version-check
  -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20,--flatten,--rereloop,-Oz,-Oz
  -sEXPORTED_FUNCTIONS=${exports}
  -sEXPORTED_RUNTIME_METHODS=GL,HEAPU8,HEAP32,HEAPU32,HEAP64,HEAPF32,HEAPF64,UTF8ToString,stringToUTF8
  -sINCOMING_MODULE_JS_API=instantiateWasm -sENVIRONMENT=web -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0
  -sALLOW_MEMORY_GROWTH -sINITIAL_HEAP=2MB -sSTACK_SIZE=1MB -sMALLOC=emmalloc
  -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_ENABLE_GET_PROC_ADDRESS=0 -sGL_TRACK_ERRORS=0
  -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0 -sGL_SUPPORT_SIMPLE_ENABLE_EXTENSIONS=0
  -sGL_WORKAROUND_SAFARI_GETCONTEXT_BUG=0)

# conda-forge has built these libraries, where the default ones would take minutes to compile. "debug"
# only means that they keep their assertions.
target_link_options(runtime PRIVATE -nodefaultlibs)
target_link_libraries(runtime PRIVATE c-debug c++-noexcept c++abi-debug-noexcept emmalloc compiler_rt
                      noexit)
