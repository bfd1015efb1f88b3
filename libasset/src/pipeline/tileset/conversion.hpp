#pragma once

// What the user may ask of a result, and what follows from it.

#include <array>
#include <optional>
#include <string_view>

#include "pipeline/tileset/source.hpp"
#include "pipeline/tileset/write_tileset.hpp"

namespace asset {

enum class TargetGame : std::uint8_t { classic, ee, ee_hd };
inline constexpr std::array<std::string_view, 3> target_game_names{"classic", "ee", "ee-hd"};

struct Conversion {
  SourceOptions source;
  TisEncoding encoding;
  std::optional<infinity::TisKind> kind;
  std::optional<TargetGame> target;
  std::optional<std::int32_t> tile_px;
  /// From 1 up, the result's texels a map pixel; below 1, a share of the source's size.
  std::optional<double> scale;
  bool write_wed = false;

  /// The size of the result's tiles. Fails when the scale gives none of the four.
  [[nodiscard]] Result<std::int32_t> result_px(std::int32_t source_px) const;
  /// Unless told, a tileset that keeps its size becomes the other kind; tiles above 64 px and
  /// pictures become PVRZ.
  [[nodiscard]] infinity::TisKind result_kind(const infinity::Tileset* stored,
                                              std::int32_t result_px) const;
};

}  // namespace asset
