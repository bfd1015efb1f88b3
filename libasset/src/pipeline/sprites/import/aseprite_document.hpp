#pragma once

// An `.aseprite` file, parsed. Pixels stay compressed in the file's bytes until they are drawn.

#include <array>
#include <memory>
#include <set>

#include "pipeline/sprites/import/aseprite_blend.hpp"
#include "pipeline/sprites/import/aseprite_timeline.hpp"

namespace asset::sprite_import {

struct AsepriteLayer {
  enum class Kind : std::uint8_t { image, group, tilemap };

  std::string name;
  std::string path;  ///< With its groups: `body/arm`.
  Kind kind = Kind::image;
  std::optional<std::size_t> parent;  ///< Always an earlier layer.
  bool visible = true;
  bool background = false;
  bool reference = false;
  AsepriteBlend blend = AsepriteBlend::normal;
  int opacity = 255;
  std::uint32_t tileset = 0;
};

struct TileBits {
  std::uint32_t id = 0;
  std::uint32_t flip_x = 0;
  std::uint32_t flip_y = 0;
  std::uint32_t flip_diagonal = 0;
};

/// Pixels, or tile values, row by row.
struct StoredGrid {
  std::size_t offset = 0;  ///< Of its chunk.
  Size size;
  int bytes_each = 0;
  bool compressed = true;
  std::span<const std::byte> data;
};

struct AsepriteCel {
  Point position;
  int opacity = 255;
  int z = 0;
  StoredGrid grid;
  std::optional<TileBits> tile_bits;  ///< Of a tilemap.
  std::string text;                   ///< Its user data.
};

struct AsepriteTileset {
  std::string name;
  Size tile_size;
  std::uint32_t count = 0;
  bool first_is_empty = true;
  std::optional<StoredGrid> grid;  ///< All tiles in one column. None when they are in another file.
};

using AsepritePalette = std::array<Rgba, 256>;

struct AsepriteFrame {
  std::int64_t duration_us = 0;
  std::map<std::size_t, AsepriteCel> cels;  ///< By layer. Links are resolved.
  std::shared_ptr<const AsepritePalette> palette;
};

struct AsepriteDocument {
  Size size;
  int bytes_a_pixel = 4;  ///< 4 for RGBA, 2 for grey, 1 for indexed.
  std::uint8_t clear_index = 0;
  bool groups_are_composed = false;
  std::vector<AsepriteLayer> layers;  ///< From the bottom, each group before its layers.
  std::vector<AsepriteFrame> frames;
  std::vector<AsepriteTag> tags;
  std::vector<AsepriteSlice> slices;
  std::map<std::uint32_t, AsepriteTileset> tilesets;
  std::set<std::string> left_out;  ///< What the file has, and this does not.
};

/// The bytes must outlive the result. Errors name no file.
[[nodiscard]] Result<AsepriteDocument> parse_aseprite(std::span<const std::byte> bytes);

}  // namespace asset::sprite_import
