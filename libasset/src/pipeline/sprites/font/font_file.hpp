#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <span>

namespace asset {

/// Recognises a TrueType or OpenType font, or a collection of them, by its first bytes.
[[nodiscard]] bool is_font_file(std::span<const std::byte> bytes);

/// Checks that the tables of the first face lie within the file, and optionally their checksums.
/// FreeType would skip a table that is cut off, and so lose glyphs or kerning in silence.
[[nodiscard]] Result<void> check_font_tables(std::span<const std::byte> bytes,
                                             bool verify_checksums);

}  // namespace asset
