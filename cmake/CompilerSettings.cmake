string(REGEX MATCH "^(aarch64|arm64|ARM64)" ASSET_IS_ARM "${CMAKE_SYSTEM_PROCESSOR}")

# Gives one of the project's own targets its standard, warnings and private headers.
function(asset_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/libasset/src"
                                               "${PROJECT_SOURCE_DIR}/libasset/src/runtime")
  if(CMAKE_UNITY_BUILD)
    cmake_language(EVAL CODE
      "cmake_language(DEFER DIRECTORY [[${PROJECT_SOURCE_DIR}]] CALL asset_unite_folders ${target})")
  endif()
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise /Zc:preprocessor /bigobj)
  else()
    # A fused multiply-add rounds differently, and outputs must not depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wconversion
                           -Wno-sign-conversion -Wno-missing-field-initializers
                           $<$<BOOL:${ASSET_WARNINGS_AS_ERRORS}>:-Werror>)
    # In a unity build, one file's names would shadow another's.
    target_compile_options(${target} PRIVATE $<$<NOT:$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wshadow>)
    # g++ 12 reports faults that do not exist in inlined std::string and std::optional code.
    target_compile_options(${target} PRIVATE "$<$<CXX_COMPILER_ID:GNU>:-Wno-restrict;-Wno-maybe-uninitialized>")
  endif()
  if(ASSET_IS_ARM)
    # NEON alone, whose bytes scripts/test-arm compares. SVE would add four copies of each kernel.
    target_compile_definitions(${target} PRIVATE
                               HWY_DISABLED_TARGETS=HWY_SVE+HWY_SVE2+HWY_SVE_256+HWY_SVE2_128)
    # Notes on how g++ before 10 passed a pair of doubles.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-psabi>)
  endif()
  if(MINGW AND CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # On Windows g++ spills wide vectors to a stack that it does not align for them.
    target_compile_options(${target} PRIVATE -Wa,-muse-unaligned-vector-move,-mbig-obj)
  endif()
endfunction()

# Holds a user of <asset/asset.h> to C99.
function(asset_configure_c_program target)
  set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF UNITY_BUILD OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -pedantic -Wall -Wextra -Wconversion
                           $<$<BOOL:${ASSET_WARNINGS_AS_ERRORS}>:-Werror>)
  endif()
endfunction()

# In a unity build each folder is one unit. The sanitizers and clang-tidy then read the standard
# headers once a folder, which is what keeps CI short. Highway compiles a kernel's file once for
# each instruction set, so those stay alone.
function(asset_unite_folders target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_MODE GROUP
    UNITY_BUILD_CODE_BEFORE_INCLUDE "// NOLINTNEXTLINE(bugprone-suspicious-include)")
  get_target_property(sources ${target} SOURCES)
  get_target_property(home ${target} SOURCE_DIR)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source BASE_DIRECTORY "${home}")
    if(NOT source MATCHES "\\.cpp$")
      continue()
    endif()
    file(STRINGS "${source}" stands_alone REGEX "foreach_target|_IMPLEMENTATION$|CATCH_CONFIG_RUNNER")
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(RELATIVE_PATH folder BASE_DIRECTORY "${home}")
    string(MAKE_C_IDENTIFIER "${folder}" unit)
    if(NOT stands_alone)
      set_source_files_properties("${source}" TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${unit})
    endif()
    asset_tune_optimization(${target} "${source}" ${unit} "${stands_alone}")
  endforeach()
endfunction()

# Spends the compiler's time where the program spends its own. Under the sanitizers or an emulator, only
# the loops over pixels take longer to run unoptimised than to optimise. In a release, g++ takes twice as
# long at -O3 over code that only reads settings and formats text. The runtime's readers need only the
# vectoriser of -O3; without the rest, and without padding, they are smaller in every game.
function(asset_tune_optimization target source unit kind)
  cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" OUTPUT_VARIABLE path)
  set(options "")
  set(level "")
  if(ASSET_SANITIZED OR (CMAKE_CROSSCOMPILING_EMULATOR AND CMAKE_BUILD_TYPE STREQUAL "Debug"))
    if(path MATCHES "^libasset/src/(.*/)?(draw|image|runtime/infinity|raster|convert|area|picture|load|place|write|cut|tileset)/")
      set(level -O1)
    endif()
  elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_BUILD_TYPE STREQUAL "Release")
    if(path MATCHES "^tools/|^libasset/src/.*/(archive|creature|export|font|ldtk|project|recipe|viewer|web|maps/world)/")
      set(level -O1)
    elseif(path MATCHES "^libasset/src/runtime/(core|sprite)/")
      set(level -O2 -fvect-cost-model=dynamic -falign-functions=1 -falign-jumps=1
                -fno-reorder-blocks-and-partition)
    endif()
  endif()
  if(level)
    list(APPEND options ${level})
    # A file with options of its own would leave its unit, so the unit gets them.
    if(CMAKE_UNITY_BUILD AND NOT kind)
      get_target_property(built_in ${target} BINARY_DIR)
      set(source "${built_in}/CMakeFiles/${target}.dir/Unity/unity_${unit}_cxx.cxx")
    endif()
  endif()
  # A check of alignment on each of Highway's vectors would keep them out of registers, and take minutes
  # to compile.
  if(ASSET_SANITIZED AND kind MATCHES "foreach_target")
    list(APPEND options -fno-sanitize=alignment,pointer-overflow)
  endif()
  if(options)
    set_property(SOURCE "${source}" TARGET_DIRECTORY ${target} APPEND PROPERTY COMPILE_OPTIONS ${options})
  endif()
endfunction()
