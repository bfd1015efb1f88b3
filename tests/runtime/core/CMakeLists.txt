find_package(nlohmann_json 3.10 REQUIRED)

asset_add_tests(core SOURCES callback_test.cpp elapsed_time_test.cpp
                             json_syntax_test.cpp json_test.cpp merge_sort_test.cpp
                             real_text_test.cpp text_test.cpp
                LIBRARIES nlohmann_json::nlohmann_json)

# A locale with a decimal comma, which few machines have ready.
if(EXISTS /usr/share/i18n/locales/de_DE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME core_make_locale COMMAND localedef -i de_DE -f ISO-8859-1 ./de_DE)
  set_tests_properties(core_make_locale PROPERTIES FIXTURES_SETUP comma_locale)
  set_tests_properties(core PROPERTIES FIXTURES_REQUIRED comma_locale
                       ENVIRONMENT "LOCPATH=${CMAKE_CURRENT_BINARY_DIR}")
endif()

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
