#include "core/text.hpp"

#include "core/byte_reader.hpp"
#include "core/inflate.hpp"
#include "support/catch.hpp"

namespace asset::test {
namespace {

using namespace std::string_view_literals;

TEST_CASE("UTF-16 of either byte order reads as UTF-8") {
  CHECK(decode_text(bytes_of("\xFF\xFE\x61\0\xE9\0\x3D\xD8\0\xDE"sv)) == "aé😀");
  CHECK(decode_text(bytes_of("\xFE\xFF\0\x61\0\xE9\xD8\x3D\xDE\0"sv)) == "aé😀");
}

TEST_CASE("half a surrogate pair stays invalid, and no encoding is guessed") {
  CHECK_FALSE(is_utf8(decode_text(bytes_of("\xFF\xFE\x3D\xD8\x61\0"sv))));
  CHECK_FALSE(is_utf8(decode_text(bytes_of("\xFF\xFE\x61\0\x3D\xD8"sv))));
  CHECK_FALSE(is_utf8(decode_text(bytes_of("\xFF\xFE\0\0\x61\0\0\1"sv))));
  CHECK(decode_text(bytes_of("\xFF\xFE\0\0\0\xF6\1\0"sv)) == "😀");
  CHECK(decode_text(bytes_of("a\0\xE9\0"sv)) == "a\0\xE9\0"sv);
}

TEST_CASE("overlong, surrogate and cut sequences are not UTF-8") {
  CHECK(is_utf8("aé€😀"));
  CHECK(is_utf8("é and more"));
  CHECK_FALSE(is_utf8("é and \x80 more"));
  for (const auto text : {"\xC0\xAF", "\xED\xA0\x80", "\xE2\x82", "\xF4\x90\x80\x80", "\x80"})
    CHECK_FALSE(is_utf8(text));
}

TEST_CASE("a name cannot leave its folder on any system") {
  for (const auto name : {"a.png", "a/b.png", "..a/b..png"}) CHECK(stays_in_folder(name));
  for (const auto name : {"", "/a", "\\a", "..", "../a", "a/../../b", "a\\..\\..\\b", "C:a"}) {
    INFO(name);
    CHECK_FALSE(stays_in_folder(name));
  }
}

TEST_CASE("a suggestion is made only for a near name") {
  constexpr std::array known{"padding"sv, "border"sv};
  CHECK(mentions(suggest("boarder", known), "\"border\""));
  CHECK(mentions(suggest("walk", std::vector<std::string_view>{"talk", "hero/walk"}), "hero/walk"));
  CHECK(suggest("zoom", known).empty());
}

TEST_CASE("a diagnostic is one line, whatever the names in it hold") {
  const Diagnostic fault{Severity::error, {"A104", "", "mend it"}, {"a\n.json", 12}, "\x1B[2J"};
  CHECK(to_string(fault) == "a\\x0a.json:12: error A104: \\x1b[2J; mend it");
}

TEST_CASE("a read past the end gives zeros and is remembered") {
  ByteReader reader(bytes_of("\1\2\3\4\5"));
  CHECK(reader.little<std::uint16_t>() == 0x0201);
  CHECK(reader.big<std::uint16_t>() == 0x0304);
  CHECK_FALSE(reader.overran());
  CHECK(reader.little<std::uint16_t>() == 0);
  CHECK(reader.little<std::uint8_t>() == 0);
  CHECK(reader.overran());
}

TEST_CASE("the CRC-32 has its standard check value") {
  CHECK(crc32_of(bytes_of("6789"), crc32_of(bytes_of("12345"))) == 0xCBF43926);
}

}  // namespace
}  // namespace asset::test
