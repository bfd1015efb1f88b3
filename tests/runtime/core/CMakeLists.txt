find_package(nlohmann_json 3.10 REQUIRED)

asset_add_tests(core SOURCES json_syntax_test.cpp json_test.cpp text_test.cpp
                LIBRARIES nlohmann_json::nlohmann_json)
