find_package(nlohmann_json 3.10 REQUIRED)

asset_add_tests(core SOURCES callback_test.cpp elapsed_time_test.cpp
                             json_syntax_test.cpp json_test.cpp text_test.cpp
                LIBRARIES nlohmann_json::nlohmann_json)

add_executable(unchecked_result unchecked_result.cpp)
asset_configure_target(unchecked_result)
set_target_properties(unchecked_result PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
target_link_libraries(unchecked_result PRIVATE asset::runtime)
foreach(way arrow star value void)
  add_test(NAME unchecked_result_${way} COMMAND unchecked_result ${way})
  set_tests_properties(unchecked_result_${way} PROPERTIES
                       PASS_REGULAR_EXPRESSION "^nope.json: error F101: no such file"
                       FAIL_REGULAR_EXPRESSION "still running")
endforeach()
