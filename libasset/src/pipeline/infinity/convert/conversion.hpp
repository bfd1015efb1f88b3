#pragma once

// The user's conversion options, and the defaults that follow from them.

#include <array>
#include <optional>
#include <string_view>

#include "pipeline/infinity/mos_bam/write_mos_bam.hpp"
#include "pipeline/infinity/tileset/source.hpp"
#include "pipeline/infinity/tileset/write_tileset.hpp"

namespace asset {

enum class TargetGame : std::uint8_t { classic, ee, ee_hd };
inline constexpr std::array<std::string_view, 3> target_game_names{"classic", "ee", "ee-hd"};

/// `swap` converts `ee` to `bg2`, and any other style to `ee`.
enum class LiquidChoice : std::uint8_t { bg1, bg2, ee, swap, keep };
inline constexpr std::array<std::string_view, 5> liquid_choice_names{"bg1", "bg2", "ee", "swap",
                                                                     "keep"};

struct Conversion {
  SourceOptions source;
  TisEncoding encoding;
  std::optional<infinity::TisKind> kind;
  std::optional<TargetGame> target;
  std::optional<std::int32_t> tile_px;
  /// At 1 or more, texels per map pixel in the result. Below 1, a fraction of the source's size.
  std::optional<double> scale;
  bool write_wed = false;
  std::optional<LiquidChoice> liquids{};
  /// The caller then writes the WEDs that new masks change, and a tileset may lack a WED.
  /// Otherwise a changed WED goes beside the TIS, with its name.
  bool is_part_of_folder = false;
  /// Without a kind or a target, a TIS or MOS stays of its kind rather than becoming the other.
  bool keeps_kind = false;

  // For a MOS or BAM.
  bool keeps_mos_v1 = false;
  bool compress = false;
  PageNumbering numbering{};
  std::filesystem::path palette_from{};
  std::optional<double> frames_per_second{};
  std::optional<std::int32_t> minimap_cell_px{};

  /// Returns the result's tile size. Fails unless that is 64, 128, 256 or 512.
  [[nodiscard]] Result<std::int32_t> result_px(std::int32_t source_px) const;
  /// By default a tileset that keeps its size becomes the other kind. Tiles above 64 px and
  /// pictures become PVRZ, and a packed tileset becomes the palette tileset that it was made from.
  [[nodiscard]] infinity::TisKind result_kind(const infinity::Tileset* stored,
                                              std::int32_t result_px) const;
  /// The default is the target's style.
  [[nodiscard]] LiquidChoice liquid_choice() const;

  // `stored` is that of the source, if it is a MOS or BAM.
  [[nodiscard]] MosBamEncoding mos_encoding(std::optional<Storage> stored) const;
  /// By default a V1 stays one: every game loads it, and recolouring and shadows need its palette.
  [[nodiscard]] MosBamEncoding bam_encoding(std::optional<Storage> stored) const;

  /// Makes a MOS V1 a V2 only on request, since every game loads a V1.
  [[nodiscard]] Conversion keeping_mos_v1() const;
  /// For the other files of a folder.
  [[nodiscard]] Conversion without_tileset_flags() const;
};

}  // namespace asset
