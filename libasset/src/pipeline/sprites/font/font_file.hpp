#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <cstdint>
#include <map>
#include <span>
#include <string_view>

namespace asset {

/// Whether the file starts as a TrueType or OpenType font, or a collection of them, does.
[[nodiscard]] bool is_font_file(std::span<const std::byte> bytes);

struct FontFace {
  std::size_t offset = 0;
  std::map<std::string_view, std::span<const std::byte>> tables{};

  /// Empty when the face has none.
  [[nodiscard]] std::span<const std::byte> table(std::string_view tag) const;
};

/// stb_truetype checks no bounds, so this makes sure that the face's tables lie in the file and
/// have their checksums, which a cut or damaged file fails.
[[nodiscard]] Result<FontFace> checked_first_face(std::span<const std::byte> bytes,
                                                  bool verify_checksums);

/// Refuses a glyph that is made of itself or of too many others, which stb_truetype would follow
/// without end.
[[nodiscard]] Result<void> check_glyph_parts(const FontFace& face, std::uint16_t glyph);

}  // namespace asset
