#pragma once

// What the user may ask of a result, and what follows from it.

#include <array>
#include <optional>
#include <string_view>

#include "pipeline/infinity/mos_bam/write_mos_bam.hpp"
#include "pipeline/infinity/tileset/source.hpp"
#include "pipeline/infinity/tileset/write_tileset.hpp"

namespace asset {

enum class TargetGame : std::uint8_t { classic, ee, ee_hd };
inline constexpr std::array<std::string_view, 3> target_game_names{"classic", "ee", "ee-hd"};

/// `swap` gives BG2's style for that of the Enhanced Editions, and theirs for any other.
enum class LiquidChoice : std::uint8_t { bg1, bg2, ee, swap, keep };
inline constexpr std::array<std::string_view, 5> liquid_choice_names{"bg1", "bg2", "ee", "swap",
                                                                     "keep"};

struct Conversion {
  SourceOptions source;
  TisEncoding encoding;
  std::optional<infinity::TisKind> kind;
  std::optional<TargetGame> target;
  std::optional<std::int32_t> tile_px;
  /// From 1 up, the result's texels a map pixel; below 1, a share of the source's size.
  std::optional<double> scale;
  bool write_wed = false;
  std::optional<LiquidChoice> liquids{};
  /// Where a WED goes that new masks have changed. Empty puts it beside the TIS, with its name.
  std::filesystem::path wed_output{};
  /// Without a kind or a target, a TIS or MOS stays of its kind rather than becoming the other.
  bool keeps_kind = false;

  // For a MOS or BAM.
  bool compress = false;
  PageNumbering numbering{};
  std::filesystem::path palette_from{};
  std::optional<double> frames_per_second{};
  std::optional<std::int32_t> minimap_cell_px{};

  /// The size of the result's tiles. Fails when the scale gives none of the four.
  [[nodiscard]] Result<std::int32_t> result_px(std::int32_t source_px) const;
  /// Unless told, a tileset that keeps its size becomes the other kind; tiles above 64 px and
  /// pictures become PVRZ.
  [[nodiscard]] infinity::TisKind result_kind(const infinity::Tileset* stored,
                                              std::int32_t result_px) const;
  /// Unless told, the target's style.
  [[nodiscard]] LiquidChoice liquid_choice() const;

  // `stored` is that of the source, if it is a MOS or BAM.
  [[nodiscard]] MosBamEncoding mos_encoding(std::optional<Storage> stored) const;
  /// A V1 stays one unless told: every game loads it, and recolouring and shadows need its palette.
  [[nodiscard]] MosBamEncoding bam_encoding(std::optional<Storage> stored) const;

  /// For the other files of a folder.
  [[nodiscard]] Conversion without_tileset_flags() const;
};

}  // namespace asset
