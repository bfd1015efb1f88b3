#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "pipeline/base/output/output_set.hpp"
#include "pipeline/infinity/tileset/fidelity.hpp"
#include "pipeline/infinity/tileset/tiles.hpp"
#include "pipeline/picture/pixels/effort.hpp"

namespace asset {

struct TisEncoding {
  Effort effort = Effort::normal;
  std::optional<std::int32_t> page_px;
  std::optional<infinity::BlockFormat> texture;  ///< The default is BC1, unless the source has BC3.
  std::int32_t first_page = 0;
  bool accepts_hard_alpha = false;  ///< Otherwise the loss of partial alpha gets a warning.
  bool may_keep_pages = false;      ///< Keeps the source's pages if new ones would lose colour.
};

/// What a conversion made.
struct Converted {
  std::filesystem::path output;
  std::string kind;  ///< `palette`, `pvrz`, `png` ...
  std::uint32_t tiles = 0;
  std::int32_t tile_px = 0;
  std::size_t pages = 0;
  std::int32_t page_px = 0;
  bool pages_grew = false;
  bool has_layout = false;  ///< A WED or a grid gave the tiles' neighbours.
  Size picture{};
  std::size_t extra_tiles = 0;  ///< Tiles that went into a second picture.
  std::uint64_t bytes = 0;
  Loss loss{};

  // Set for a tileset whose liquids were converted.
  std::string liquids_from{};
  std::string liquids{};
  std::filesystem::path wed{};  ///< Empty when the old one still fits.
  /// In a folder, the WEDs that are still to be written, by the path of their source.
  std::map<std::filesystem::path, Bytes> changed_weds{};

  bool name_forbids_pages = false;  ///< So it is a palette tileset, though the target is `ee`.
  std::optional<std::size_t> changed_pictures{};  ///< Set by an import.

  // Set for a MOS or BAM.
  std::string format{};  ///< `MOS V1`, `BAMC` ...
  std::size_t frames = 0;
  std::size_t cycles = 0;
  std::vector<std::uint32_t> page_numbers{};
};

/// The 24 bytes before a TIS's records.
[[nodiscard]] Bytes tis_header(std::uint32_t tiles, std::size_t record_bytes, std::int32_t tile_px);

/// Adds the pages, if the kind has any, and then the TIS.
[[nodiscard]] Result<Converted> add_tileset(const TileFeed& feed, const TileLayout& layout,
                                            infinity::TisKind kind, const TisEncoding& encoding,
                                            const std::filesystem::path& path, OutputSet& outputs,
                                            Job& job);

}  // namespace asset
