#include "core/json.hpp"

#include <asset/core/codes.hpp>

#include "support/catch.hpp"

namespace asset::test {
namespace {

Result<JsonDocument> parsed(std::string_view text, JsonSyntax syntax = JsonSyntax::typed) {
  return parse_json(bytes_of(text), "a.json", syntax);
}

TEST_CASE("a typed file may hold comments, trailing commas and a byte-order mark") {
  constexpr std::string_view text =
      "\xEF\xBB\xBF{ // one\r\n \"a\": [1, 2, /* two */ ],\r\n \"b\": \"//,]\\\"/*\", }";
  const JsonDocument document = value_of(parsed(text));
  DiagnosticList log;
  const JsonValue root(document, log);
  CHECK(root["a"].tuple<int, 2>(0, 9) == std::array{1, 2});
  CHECK(root["b"].string() == "//,]\"/*");
  CHECK(root["b"].place().line == 3);
  CHECK(log.items().empty());
  CHECK(code_of(parsed(text, JsonSyntax::strict)) == codes::json_syntax);
}

TEST_CASE("a comma with no value before it is no trailing comma") {
  CHECK(code_of(parsed("[,]")) == codes::json_syntax);
  CHECK(code_of(parsed("[1,,]")) == codes::json_syntax);
}

TEST_CASE("a syntax error names its file and line") {
  const auto result = parsed("{\n\"a\": 1\n\"b\": 2}");
  REQUIRE(code_of(result) == codes::json_syntax);
  CHECK(to_string(result.error()).starts_with("a.json:3: error J101"));
}

TEST_CASE("one pass reports every wrong value at its own line") {
  const JsonDocument document = value_of(parsed("{\"n\": 1.5,\n\"s\": 3,\n\"paddng\": 2\n}"));
  DiagnosticList log;
  const JsonValue root(document, log);
  CHECK_FALSE(root["n"].integer(0, 9));
  CHECK_FALSE(root["s"].string());
  root.refuse_unknown_keys({"n", "s", "padding"});
  CHECK_FALSE(root["absent"].string());
  CHECK_FALSE(root.require("needed"));
  REQUIRE(log.items().size() == 4);
  for (std::uint32_t i = 0; i < 3; ++i) CHECK(log.items()[i].place.line == i + 1);
  CHECK(mentions(log.items()[2].remedy, "\"padding\""));
  CHECK(log.items()[3].code == codes::json_missing_key);
}

TEST_CASE("values nest 256 deep and no deeper") {
  CHECK(parsed(std::string(256, '[') + std::string(256, ']')).ok());
  CHECK(code_of(parsed(std::string(257, '[') + std::string(257, ']'))) == codes::over_limit);
}

TEST_CASE("a file that is no JSON is named for what it is") {
  CHECK(code_of(parsed("")) == codes::file_empty);
  CHECK(code_of(parsed("version https://git-lfs.github.com/spec/v1\n")) == codes::lfs_pointer);
  CHECK(code_of(parsed("\x89PNG\r\n")) == codes::wrong_kind);
}

}  // namespace
}  // namespace asset::test
