#pragma once

// Writes the formats field by field, with none of the code that reads or converts them.

#include <asset/core/file_reader.hpp>
#include <asset/infinity/tile_size.hpp>
#include <asset/infinity/wed.hpp>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace asset::test {

using Records = std::vector<infinity::TileRecord>;

inline constexpr Rgba hole{0, 0, 0, 0};
inline constexpr Rgba black{0, 0, 0, 255};
inline constexpr Rgba white{255, 255, 255, 255};
inline constexpr Rgba red{255, 0, 0, 255};
inline constexpr Rgba blue{0, 0, 255, 255};
inline constexpr Rgba yellow{255, 255, 0, 255};

/// A tile with one colour left of its middle and another right of it.
struct Halves {
  Rgba left;
  Rgba right;
};
[[nodiscard]] Image picture_of(Halves tile, int side);

/// A hole becomes the key colour.
[[nodiscard]] Bytes palette_tis(const std::vector<Halves>& tiles, int side = 64);
[[nodiscard]] Bytes pvrz_tis(const Records& records, std::uint32_t size_field = 64);
[[nodiscard]] Bytes without_header(const Bytes& tis);

[[nodiscard]] Bytes pvr(Size size, std::uint32_t format, const Bytes& blocks,
                        std::uint32_t metadata_bytes = 0);
[[nodiscard]] Bytes pvrz(const Bytes& pvr);
/// A BC1 page of tiles side by side. Requires colours that 16 bits hold.
[[nodiscard]] Bytes page_of(const std::vector<Halves>& tiles, int side = 64);

/// The order is header, overlays, doors, cells, lookups, door cells, polygon header, polygons and
/// vertices.
[[nodiscard]] Bytes wed_file(const infinity::Wed& wed);

[[nodiscard]] Bytes with_u32(Bytes bytes, std::size_t offset, std::uint32_t value);
[[nodiscard]] Bytes first_bytes(const Bytes& bytes, std::size_t count);
/// As in "T104 T105".
[[nodiscard]] std::string codes_in(const std::vector<Diagnostic>& diagnostics);

}  // namespace asset::test
