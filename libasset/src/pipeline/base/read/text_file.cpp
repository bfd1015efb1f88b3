#include "pipeline/base/read/text_file.hpp"

#include <algorithm>

#include "core/byte_reader.hpp"
#include "core/text.hpp"

namespace asset {
namespace {

std::string from_utf32(std::span<const std::byte> bytes, bool big_endian) {
  std::string text;
  for (ByteReader reader(bytes); reader.remaining() >= 4;) {
    const auto letter = big_endian ? reader.big<char32_t>() : reader.little<char32_t>();
    append_code_point(text, letter <= 0x10FFFF ? letter : 0xFFFD);
  }
  return text;
}

std::string from_windows_1252(std::string_view bytes) {
  constexpr std::u16string_view from_128 = u"€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";
  static_assert(from_128.size() == 32);
  std::string text;
  for (const char byte : bytes) {
    const auto code = static_cast<unsigned char>(byte);
    append_code_point(text, code >= 128 && code < 160 ? from_128[code - 128] : code);
  }
  return text;
}

}  // namespace

std::string decode_lines(std::span<const std::byte> bytes) {
  using namespace std::string_view_literals;
  const std::string_view mark = as_text(bytes).substr(0, 4);
  std::string text = mark == "\xFF\xFE\0\0"sv || mark == "\0\0\xFE\xFF"sv
                         ? from_utf32(bytes.subspan(4), mark[0] == 0)
                         : decode_text(bytes);
  if (!is_utf8(text)) text = from_windows_1252(text);
  if (text.find('\r') != std::string::npos) {
    std::size_t kept = 0;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text[i] != '\r' || text[i + 1] != '\n') text[kept++] = text[i] == '\r' ? '\n' : text[i];
    }
    text.resize(kept);
  }
  while (text.ends_with('\x1A') || text.ends_with('\0')) text.pop_back();
  return text;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace asset
