option(ASSET_BUILD_FUZZER "Build asset_fuzz, which needs clang and the flags of the fuzz preset" OFF)

function(asset_add_fuzz_code target)
  asset_configure_target(${target})
  target_compile_options(${target} PRIVATE $<$<NOT:$<CXX_COMPILER_ID:MSVC>>:-O0>)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
endfunction()

add_library(asset_fuzz_targets STATIC
  ../support/files.cpp
  infinity_targets.cpp
  ktx2_target.cpp
  mend.cpp
  output_targets.cpp
  project_targets.cpp
  runtime_targets.cpp
  targets.cpp
  tool_targets.cpp
  trial.cpp
)
asset_add_fuzz_code(asset_fuzz_targets)
target_include_directories(asset_fuzz_targets PUBLIC ..)
target_compile_definitions(asset_fuzz_targets PRIVATE "ASSET_SOURCE_DIR=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(asset_fuzz_targets PUBLIC asset::preview PRIVATE asset_found::zstd)

add_executable(asset_replay replay.cpp)
asset_add_fuzz_code(asset_replay)
target_link_libraries(asset_replay PRIVATE asset_fuzz_targets)

if(ASSET_BUILD_FUZZER)
  add_executable(asset_fuzz libfuzzer.cpp)
  asset_add_fuzz_code(asset_fuzz)
  target_link_libraries(asset_fuzz PRIVATE asset_fuzz_targets)
  target_link_options(asset_fuzz PRIVATE -fsanitize=fuzzer)
endif()

set(seeds "${CMAKE_CURRENT_BINARY_DIR}/seeds")
set(tools "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
if(CMAKE_CROSSCOMPILING)
  set(tools "${ASSET_TOOLS_DIR}")
endif()
add_test(NAME fuzz_seeds COMMAND "${ASSET_PYTHON}" -B "${CMAKE_CURRENT_SOURCE_DIR}/seeds.py" "${seeds}")
set_tests_properties(fuzz_seeds PROPERTIES FIXTURES_SETUP fuzz_seeds ENVIRONMENT
  "ASSET_BIN=${tools};PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
add_test(NAME fuzz_replay COMMAND asset_replay "${seeds}" "${CMAKE_CURRENT_SOURCE_DIR}/findings")
set_tests_properties(fuzz_replay PROPERTIES FIXTURES_REQUIRED fuzz_seeds)
