#include <asset/core/codes.hpp>
#include <nlohmann/json.hpp>

#include "core/json.hpp"
#include "support/catch.hpp"
#include "support/random.hpp"

namespace asset::test {
namespace {

/// What nlohmann_json reads, spelled as `spell_values` does.
struct Transcript {
  std::string text;

  bool say(const std::string& part) {
    text += part + ' ';
    return true;
  }
  bool null() { return say("null"); }
  bool boolean(bool value) { return say(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return say(concat(static_cast<double>(value))); }
  bool number_unsigned(std::uint64_t value) { return say(concat(static_cast<double>(value))); }
  bool number_float(double value, const std::string& /*digits*/) { return say(concat(value)); }
  bool string(const std::string& value) { return say(in_quotes(value)); }
  bool key(const std::string& name) { return say(name + ':'); }
  bool start_object(std::size_t /*size*/) { return say("{"); }
  bool end_object() { return say("}"); }
  bool start_array(std::size_t /*size*/) { return say("["); }
  bool end_array() { return say("]"); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }
  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                          const std::exception& /*fault*/) {
    return false;
  }
};

std::string spell_values(JsonValue value) {
  std::string inner;
  switch (value.kind()) {
    case JsonKind::boolean: return *value.boolean() ? "true " : "false ";
    case JsonKind::number: return concat(*value.number(-HUGE_VAL, HUGE_VAL), ' ');
    case JsonKind::string: return in_quotes(*value.string()) + ' ';
    case JsonKind::array:
      for (const JsonValue item : value.items()) inner += spell_values(item);
      return "[ " + inner + "] ";
    case JsonKind::object:
      for (const JsonValue each : value.members())
        inner += concat(each.key(), ": ", spell_values(each));
      return "{ " + inner + "} ";
    default: return "null ";
  }
}

/// Whether `text` is JSON.
bool agrees_with_nlohmann(const std::string& text, JsonSyntax syntax = JsonSyntax::strict) {
  Transcript theirs;
  const bool valid = nlohmann::json::sax_parse(text, &theirs, nlohmann::json::input_format_t::json,
                                               true, syntax == JsonSyntax::typed);
  const auto document = parse_json(bytes_of(text), "a.json", syntax);
  DiagnosticList log;
  const std::string ours = document ? spell_values({*document, log}) : "nothing";
  if (ours != (valid ? theirs.text : "nothing"))
    FAIL(printable(concat(text, " reads as ", ours, ", not as ", valid ? theirs.text : "nothing")));
  return valid;
}

std::string_view one_of(Random& random, std::initializer_list<std::string_view> choices) {
  return choices.begin()[random.next() % choices.size()];
}

std::string random_digits(Random& random, int most) {
  std::string digits;
  for (int i = random.between(1, most); i > 0; --i) digits += concat(random.between(0, 9));
  return digits;
}

std::string random_number(Random& random) {
  std::string text(one_of(random, {"", "-"}));
  text += random.one_in(4) ? "0" : concat(random.between(1, 9));
  if (!text.ends_with('0') && !random.one_in(4)) text += random_digits(random, 22);
  if (random.one_in(2)) text += '.' + random_digits(random, 22);
  if (random.one_in(3))
    text += concat(one_of(random, {"e", "E", "e+", "e-"}), random.between(0, 340));
  return text;
}

std::string random_string(Random& random) {
  std::string text;
  for (int i = random.between(0, 6); i > 0; --i) {
    text += one_of(random, {"a",
                            "walk_0",
                            " ",
                            "/*",
                            "//",
                            ",]",
                            "\x7F",
                            "\\\"",
                            "\\\\",
                            "\\/",
                            "\\b",
                            "\\f",
                            "\\n",
                            "\\r",
                            "\\t",
                            "\\u0000",
                            "\\u00e9",
                            "\\uD7FF",
                            "\\uFFFF",
                            "\\ud83d\\uDE00",
                            "\\uDBFF\\uDFFF",
                            "\xC2\x80",
                            "\xE0\xA0\x80",
                            "\xED\x9F\xBF",
                            "\xF0\x90\x80\x80",
                            "\xF4\x8F\xBF\xBF"});
  }
  return in_quotes(text);
}

std::string random_json(Random& random, int depth, JsonSyntax syntax) {
  const auto blank = [&] {
    return syntax == JsonSyntax::typed ? one_of(random, {"", " ", "/**/", "/* \" * / */", "// ]\n"})
                                       : one_of(random, {"", "", " ", "\t", "\r\n"});
  };
  const int kind = random.between(depth == 0 ? 5 : 0, depth < 3 ? 6 : 4);
  if (kind == 0) return std::string(one_of(random, {"true", "false", "null"}));
  if (kind < 5) return kind < 3 ? random_number(random) : random_string(random);
  std::string text(blank());
  for (int i = random.between(0, 3); i > 0; --i) {
    if (kind == 6) text += random_string(random).append(blank()) + ':';
    text += blank();
    text += random_json(random, depth + 1, syntax);
    text += concat(blank(), i > 1 ? "," : "");
  }
  return kind == 6 ? '{' + text + '}' : '[' + text + ']';
}

TEST_CASE("JSON, each truncation of it and each damaged copy read as with nlohmann_json") {
  Random random(1);
  int whole = 0;
  int damaged_but_valid = 0;
  for (int round = 0; round < 200; ++round) {
    const std::string text = random_json(random, 0, JsonSyntax::strict);
    whole += agrees_with_nlohmann(text) ? 1 : 0;
    for (std::size_t length = 0; length < text.size(); ++length)
      agrees_with_nlohmann(text.substr(0, length));
    for (int change = 0; change < 30; ++change) {
      // No zero, which nlohmann_json takes for the end of the file.
      const std::string any(1, static_cast<char>(random.between(1, 255)));
      const auto put =
          one_of(random, {any, any, "", ",", "\"", "\\", "0", ".", "e", "]", "}", ":"});
      std::string damaged = text;
      const std::size_t at = random.next() % text.size();
      damaged.replace(at, random.between(0, 1), put);
      damaged_but_valid += agrees_with_nlohmann(damaged) ? 1 : 0;
    }
  }
  CHECK(whole > 150);
  CHECK(damaged_but_valid > 500);
}

TEST_CASE("comments are passed over as by nlohmann_json") {
  Random random(2);
  int valid = 0;
  for (int round = 0; round < 200; ++round) {
    const std::string text = random_json(random, 0, JsonSyntax::typed);
    valid += agrees_with_nlohmann(text, JsonSyntax::typed) ? 1 : 0;
    agrees_with_nlohmann(text.substr(0, random.next() % text.size()), JsonSyntax::typed);
  }
  CHECK(valid > 150);
}

TEST_CASE("numbers and characters at the edges read as with nlohmann_json") {
  const std::string zeros(400, '0');
  for (const std::string& text : std::initializer_list<std::string>{
           "-0", "-0.0", "9007199254740993", "999999999999999999", "18446744073709551615",
           "18446744073709551616", "-9223372036854775809", "1.7976931348623157e308", "4.9e-324",
           "-1e-400", "0e999", "1e-99999999999999999999", "0." + zeros + "1", "0." + zeros + "1e9",
           "1" + zeros + "e-400"}) {
    CHECK(agrees_with_nlohmann(text));
  }
  for (const std::string& text : std::initializer_list<std::string>{"1.8e308",
                                                                    "1e99999999999999999999",
                                                                    "1" + zeros,
                                                                    "1" + zeros + "e-9",
                                                                    "01",
                                                                    "-",
                                                                    "+1",
                                                                    "1.",
                                                                    ".5",
                                                                    "1.e3",
                                                                    "1e",
                                                                    "1e+",
                                                                    "0x10",
                                                                    "\"\\ud800\"",
                                                                    "\"\\udc00\\udc00\"",
                                                                    "\"\\ud800\\u0041\"",
                                                                    "\"\\u+123\"",
                                                                    "\"\\u-000\"",
                                                                    "\"\xC0\x80\"",
                                                                    "\"\xE0\x9F\xBF\"",
                                                                    "\"\xED\xA0\x80\"",
                                                                    "\"\xF4\x90\x80\x80\"",
                                                                    "\"\x80\""}) {
    CHECK_FALSE(agrees_with_nlohmann(text));
  }
}

TEST_CASE("zeros may follow the value, but nothing may follow them") {
  using namespace std::string_view_literals;
  CHECK(parse_json(bytes_of("[1]\n\0\0"sv), {}, JsonSyntax::strict).ok());
  CHECK(code_of(parse_json(bytes_of("[1]\n\0[2]"sv), {}, JsonSyntax::strict)) ==
        codes::json_syntax);
}

TEST_CASE("a syntax error names its line, its cause and a remedy") {
  struct Case {
    std::string_view text;
    std::uint32_t line;
    std::string_view cause;
    std::string_view remedy;
    JsonSyntax syntax = JsonSyntax::typed;
  };
  const Case cases[] = {
      {"{\"a\": 1 // one\n\n\"b\": 2}", 3, "comma is missing before \"b\"", "line 1"},
      {"[1,\n,2]", 2, "comma has no value", "remove"},
      {"[1,\n]", 2, "comma after the last value", "line 1", JsonSyntax::strict},
      {"{\n'a': 1}", 2, "single quotes", "straight double quotes"},
      {"{\"a\":\n\xE2\x80\x9Cz\xE2\x80\x9D}", 2, "U+201C", "in quotes"},
      {"{\n\"a\": [1,\n2\n\n", 3, "ends within the list that opens on line 2", "`]`"},
      {"{\n\"a\": [1\n}", 3, "`}` cannot close the list that opens on line 2", "`]`"},
      {"{\"a\": [1,\n\"b\": 2}", 2, "the list that opens on line 1 holds a key", "`]`"},
      {"[{\"a\": 1,\n{\"a\": 2}]", 2, "key of the object that opens on line 1", "`}`"},
      {"{}\n}", 2, "`}` follows", "remove"},
      {"{\"a\": \"b,\n\"c\": 1}", 1, "line ends within quotes", "closing quote"},
      {"{\"a: \"b\"}", 1, "`b` follows a closing quote", "quote"},
      {"[\n\"a", 2, "ends within quotes", "closing quote"},
      {"{trim: 1}", 1, "the key `trim` has no quotes", "double quotes"},
      {"{\"a\" = 1}", 1, "colon", "\"key\": value"},
      {"{\"a\": }", 1, "expected a value", "after the colon"},
      {"[True]", 1, "`True`", "write true"},
      {"[loop]", 1, "`loop` is not a value", "double quotes"},
      {"[10px]", 1, "`10px` is not a number", "12"},
      {"[1e999]", 1, "`1e999` is too large", "smaller"},
      {"[\"art\\hero\"]", 1, "backslash", "write /"},
      {"[\"art\\units\"]", 1, "`\\units`", "backslash"},
      {"[\"a\tb\"]", 1, "U+0009", "\\t"},
      {"[\"caf\xE9\"]", 1, "not UTF-8", "save"},
      {"[1,\xC2\xA0 2]", 1, "U+00A0", "invisible"},
      {"[1,\n/* a\n2]", 2, "comment never ends", "*/"},
      {"/* a\n*/ # b\n[]", 2, "`#`", "//"},
      {"[1 // a\n]", 1, "cannot hold comments", "remove", JsonSyntax::strict},
      {"[\n<<<<<<< HEAD\n", 2, "merge conflict", "resolve"},
      {"// a\n", 1, "no value", "{}"}};
  for (const Case& each : cases) {
    const auto result = parse_json(bytes_of(each.text), "a.json", each.syntax);
    REQUIRE(code_of(result) == codes::json_syntax);
    const Diagnostic fault = result.error().diagnostics().front();
    CAPTURE(each.text, fault.cause, fault.remedy);
    CHECK(fault.place.line == each.line);
    CHECK(mentions(fault.cause, each.cause));
    CHECK(mentions(fault.remedy, each.remedy));
  }
}

}  // namespace
}  // namespace asset::test
