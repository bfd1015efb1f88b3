# The tests here run from outside, on the zip; scripts/test-windows starts them.
add_executable(meddle meddle.cpp)
asset_configure_target(meddle)
set_target_properties(meddle PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
