# Gives one of the project's own targets its standard, warnings and private headers.
function(asset_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  target_include_directories(${target} PRIVATE "${PROJECT_SOURCE_DIR}/libasset/src")
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /utf-8 /fp:precise /Zc:preprocessor)
  else()
    # A fused multiply-add rounds differently, and outputs must not depend on the processor.
    target_compile_options(${target} PRIVATE -ffp-contract=off -Wall -Wextra -Wshadow -Wconversion
                           -Wno-sign-conversion -Wno-missing-field-initializers
                           $<$<BOOL:${ASSET_WARNINGS_AS_ERRORS}>:-Werror>)
    # g++ 12 reports overlaps that do not exist in inlined std::string code.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-restrict>)
  endif()
endfunction()
