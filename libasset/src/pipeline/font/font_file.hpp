#pragma once

#include <asset/core/result.hpp>
#include <cstddef>
#include <span>

namespace asset {

/// Whether the file starts as a TrueType or OpenType font, or a collection of them, does.
[[nodiscard]] bool is_font_file(std::span<const std::byte> bytes);

/// The offset of the first face. stb_truetype checks no bounds, so this makes sure that the face's
/// tables lie in the file and have their checksums, which a cut or damaged file fails.
[[nodiscard]] Result<std::size_t> checked_first_face(std::span<const std::byte> bytes,
                                                     bool verify_checksums);

}  // namespace asset
