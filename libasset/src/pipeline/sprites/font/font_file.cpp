#include "pipeline/sprites/font/font_file.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "core/text.hpp"
#include "pipeline/sprites/font/codes.hpp"

namespace asset {
namespace {

using namespace std::string_view_literals;

/// Past the end there are zeros, as in the padding of a table.
std::uint32_t big_endian_word(std::span<const std::byte> bytes, std::uint64_t at) {
  std::uint32_t word = 0;
  for (std::uint64_t i = at; i < at + 4; ++i)
    word = word << 8 | (i < bytes.size() ? std::to_integer<std::uint32_t>(bytes[i]) : 0);
  return word;
}

}  // namespace

bool is_font_file(std::span<const std::byte> bytes) {
  constexpr std::array magics{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv};
  // A TGA can start as the first does, but then has no count of tables.
  return std::find(magics.begin(), magics.end(), as_text(bytes).substr(0, 4)) != magics.end() &&
         big_endian_word(bytes, 4) >> 16 != 0 && big_endian_word(bytes, 4) >> 24 == 0;
}

Result<void> check_font_tables(std::span<const std::byte> bytes, bool verify_checksums) {
  // Tools often leave the checksums of other tables stale, and those are not read.
  std::set unchecked{"cmap"sv, "glyf"sv, "loca"sv, "hhea"sv, "hmtx"sv,
                     "maxp"sv, "kern"sv, "GPOS"sv, "CFF "sv};
  const std::uint64_t face = as_text(bytes).starts_with("ttcf") ? big_endian_word(bytes, 12) : 0;
  const std::uint64_t directory_end = face + 12 + 16 * (big_endian_word(bytes, face + 4) >> 16);
  if (directory_end > bytes.size()) {
    return Error(codes::font_damaged, {.byte_offset = bytes.size()},
                 "the font ends before its list of tables does");
  }
  for (std::uint64_t entry = face + 12; entry < directory_end; entry += 16) {
    const std::string_view tag = as_text(bytes.subspan(entry, 4));
    const std::uint64_t start = big_endian_word(bytes, entry + 8);
    const std::uint64_t length = big_endian_word(bytes, entry + 12);
    if (start + length > bytes.size()) {
      return Error(codes::font_damaged, {.byte_offset = entry},
                   concat("the table ", in_quotes(tag), " ends at byte ", start + length,
                          ", but the file at ", bytes.size()));
    }
    if (!verify_checksums || unchecked.erase(tag) == 0) continue;
    std::uint32_t sum = 0;
    for (std::uint64_t at = 0; at < length; at += 4)
      sum += big_endian_word(bytes.subspan(start, length), at);
    if (sum != big_endian_word(bytes, entry + 4)) {
      return Error(codes::font_damaged, {.byte_offset = start},
                   concat("the table ", in_quotes(tag), " does not have its checksum"),
                   "download it again, or pass --force if other programs show it well");
    }
  }
  return {};
}

}  // namespace asset
