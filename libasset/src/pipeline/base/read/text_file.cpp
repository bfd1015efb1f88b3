#include "pipeline/base/read/text_file.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "pipeline/base/read/codes.hpp"

namespace asset {

std::string decode_lines(std::span<const std::byte> bytes) {
  std::string text = decode_text(bytes);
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

Result<void> check_utf8(std::string_view text) {
  // Zeros are what UTF-16 without a byte-order mark has.
  const std::size_t at = std::min(find_invalid_utf8(text), text.find('\0'));
  if (at == std::string_view::npos) return {};
  const auto line = static_cast<std::uint32_t>(1 + std::ranges::count(text.substr(0, at), '\n'));
  return Error(codes::text_not_utf8, {.line = line},
               concat("the byte ", printable(text.substr(at, 1)), " is not UTF-8 text"));
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

}  // namespace asset
