#pragma once

#include "pipeline/infinity/area/painting.hpp"
#include "pipeline/infinity/tileset/plain_wed.hpp"
#include "pipeline/infinity/tileset/source.hpp"

namespace asset {

/// The day or night version of an area while it is being made or extended.
struct AreaDraft {
  /// Changes go into `wed.wed`. The bytes get them when the draft is written.
  WedFile wed;
  std::int32_t tile_px = 0;
  infinity::LiquidStyle style = infinity::LiquidStyle::none;
  /// One for each tile. An empty image stands for that tile of `stored`.
  std::vector<Image> painted{};
  std::optional<infinity::Tileset> stored{};
  std::filesystem::path stored_path{};
  std::size_t stored_doors = 0;  ///< How many of the doors are in the bytes.

  [[nodiscard]] std::vector<infinity::WedCell>& cells() { return wed.wed.overlays[0].cells; }
  [[nodiscard]] const std::vector<infinity::WedCell>& cells() const { return wed.wed.base().cells; }
  [[nodiscard]] Size size() const { return wed.wed.base().size; }

  /// The result borrows this object.
  [[nodiscard]] Tiles tiles() const;
  [[nodiscard]] TileLayout layout() const { return {wed.wed.base(), tiles().count}; }
  [[nodiscard]] Image tile(std::uint32_t number) const { return tiles().whole(number); }
  /// Returns the new tile's number, which wraps past the limit of a WED.
  std::uint16_t append_tile(Image pixels);

  /// Returns a cell's opaque picture: its door open, its first frame, and its liquid as painted.
  [[nodiscard]] Image whole_cell(std::size_t cell) const;
  /// Returns a cell's picture with holes where its liquid shows.
  [[nodiscard]] Image land_of_cell(std::size_t cell) const;
};

struct Water {
  Painting mask;  ///< As `read_water_mask` returns it.
  WedLiquid liquid;
};

/// Cuts a painting into the area `name`. Its water gets masks of the BG2 style.
[[nodiscard]] Result<AreaDraft> draft_from_painting(const Painting& day, std::string_view name,
                                                    const std::optional<Water>& water, Job& job);

[[nodiscard]] Result<AreaDraft> draft_from_files(const std::filesystem::path& tis,
                                                 const SourceOptions& options, Job& job);

/// Returns `tile`, which belongs to a cell that looks like `before`, as it would be if the cell
/// looked like `after`. Pixels that differ from `before` get the cell's average change of light.
[[nodiscard]] Image relit(Image tile, const Image& before, const Image& after);

/// Returns the area with its layout and holes, but the picture of `open`. Closed doors come from
/// `closed` if there is one. Otherwise they are relit, as are the later frames of animations. Cells
/// that shared a tile get their own if they now differ.
[[nodiscard]] AreaDraft repainted(const AreaDraft& area, const Painting& open,
                                  const std::optional<Painting>& closed, Job& job);

}  // namespace asset
