#include "pipeline/sprites/font/font_file.hpp"

#include <algorithm>
#include <array>
#include <asset/core/codes.hpp>
#include <vector>

#include "core/byte_reader.hpp"
#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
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

Result<void> check_units_an_em(const FontFace& face) {
  const int units = ByteReader(face.table("head"), 18).big<std::uint16_t>();
  if (face.table("head").empty() || (units >= 16 && units <= 16384)) return {};
  return Error(codes::font_damaged, {},
               concat("the font has ", units, " units to the em, and not 16 to 16384"));
}

std::span<const std::byte> glyph_record(const FontFace& face, std::uint16_t glyph) {
  const bool is_long = ByteReader(face.table("head"), 50).big<std::uint16_t>() != 0;
  ByteReader offsets(face.table("loca"), glyph * std::uint64_t{is_long ? 4U : 2U});
  const auto next = [&] {
    return is_long ? offsets.big<std::uint32_t>() : 2U * offsets.big<std::uint16_t>();
  };
  const std::uint32_t start = next();
  if (next() == start) return {};
  ByteReader record(face.table("glyf"), start);
  return record.take(record.remaining());
}

}  // namespace

std::span<const std::byte> FontFace::table(std::string_view tag) const {
  const auto found = tables.find(tag);
  return found != tables.end() ? found->second : std::span<const std::byte>();
}

bool is_font_file(std::span<const std::byte> bytes) {
  constexpr std::array magics{"\0\1\0\0"sv, "OTTO"sv, "true"sv, "ttcf"sv};
  // A TGA can start as the first does, but then has no count of tables.
  return std::find(magics.begin(), magics.end(), as_text(bytes).substr(0, 4)) != magics.end() &&
         big_endian_word(bytes, 4) >> 16 != 0 && big_endian_word(bytes, 4) >> 24 == 0;
}

Result<FontFace> checked_first_face(std::span<const std::byte> bytes, bool verify_checksums) {
  // Tools often leave the checksums of other tables stale, and those are not read.
  constexpr std::array read_tables{"cmap"sv, "glyf"sv, "loca"sv, "hhea"sv, "hmtx"sv,
                                   "maxp"sv, "kern"sv, "GPOS"sv, "CFF "sv};
  const std::uint64_t face = as_text(bytes).starts_with("ttcf") ? big_endian_word(bytes, 12) : 0;
  const std::uint64_t directory_end = face + 12 + 16 * (big_endian_word(bytes, face + 4) >> 16);
  if (directory_end > bytes.size()) {
    return Error(codes::font_damaged, {.byte_offset = bytes.size()},
                 "the font ends before its list of tables does");
  }
  FontFace first{static_cast<std::size_t>(face)};
  for (std::uint64_t entry = face + 12; entry < directory_end; entry += 16) {
    const std::string_view tag = as_text(bytes.subspan(entry, 4));
    const std::uint64_t start = big_endian_word(bytes, entry + 8);
    const std::uint64_t length = big_endian_word(bytes, entry + 12);
    if (start + length > bytes.size()) {
      return Error(codes::font_damaged, {.byte_offset = entry},
                   concat("the table ", in_quotes(tag), " ends at byte ", start + length,
                          ", but the file at ", bytes.size()));
    }
    const bool is_new = first.tables.emplace(tag, bytes.subspan(start, length)).second;
    if (!is_new || !verify_checksums ||
        std::find(read_tables.begin(), read_tables.end(), tag) == read_tables.end())
      continue;
    std::uint32_t sum = 0;
    for (std::uint64_t at = 0; at < length; at += 4)
      sum += big_endian_word(bytes.subspan(start, length), at);
    if (sum != big_endian_word(bytes, entry + 4)) {
      return Error(codes::font_damaged, {.byte_offset = start},
                   concat("the table ", in_quotes(tag), " does not have its checksum"),
                   "download it again, or pass --force if other programs show it well");
    }
  }
  ASSET_CHECK(check_units_an_em(first));
  return first;
}

Result<void> check_glyph_parts(const FontFace& face, std::uint16_t glyph) {
  constexpr unsigned has_word_offsets = 1, has_scale = 8, has_more = 32, has_two_scales = 64,
                     has_matrix = 128;
  std::vector<std::uint16_t> parts{glyph};
  for (std::size_t i = 0; i < parts.size(); ++i) {
    ByteReader record(glyph_record(face, parts[i]));
    const bool is_composite = record.big<std::int16_t>() < 0;
    record.skip(8);
    for (unsigned flags = is_composite ? has_more : 0; (flags & has_more) != 0;) {
      flags = record.big<std::uint16_t>();
      parts.push_back(record.big<std::uint16_t>());
      record.skip((flags & has_word_offsets) != 0 ? 4 : 2);
      record.skip((flags & has_scale) != 0        ? 2
                  : (flags & has_two_scales) != 0 ? 4
                  : (flags & has_matrix) != 0     ? 8
                                                  : 0);
      if (std::ssize(parts) - 1 > limits::nesting) {
        return Error(codes::over_limit, {},
                     concat("glyph ", glyph, " is made of itself, or of more than ",
                            limits::nesting, " others"),
                     "leave its character out, or use another font");
      }
    }
  }
  return {};
}

}  // namespace asset
