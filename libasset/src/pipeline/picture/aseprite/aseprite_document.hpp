#pragma once

// An `.aseprite` file, parsed. Pixels stay compressed in the file's bytes until they are drawn.

#include <array>
#include <asset/core/file_reader.hpp>
#include <map>
#include <memory>
#include <set>

#include "pipeline/picture/aseprite/aseprite_blend.hpp"

namespace asset {

enum class TagDirection : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

struct AsepriteTag {
  std::string name;
  std::uint32_t from = 0;
  std::uint32_t to = 0;  ///< Included.
  TagDirection direction = TagDirection::forward;
  std::uint32_t repeat = 0;
  std::string text{};  ///< Its user data.
  Place place{};
};

struct SliceKey {
  Rect bounds;  ///< Empty hides the slice.
  // Both from the corner of the bounds.
  std::optional<Rect> centre{};
  std::optional<Point> pivot{};
};

struct AsepriteSlice {
  std::string name;
  std::map<std::uint32_t, SliceKey> keys{};  ///< By frame. Each holds until the next.
};

struct AsepriteLayer {
  enum class Kind : std::uint8_t { image, group, tilemap };

  std::string name;
  std::string path;  ///< With its groups: `body/arm`.
  Kind kind = Kind::image;
  std::optional<std::size_t> parent;  ///< Always an earlier layer.
  std::size_t sibling_index = 0;      ///< Its position in its group, from the bottom.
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
  int bytes_per_value = 0;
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
  int bytes_per_pixel = 4;  ///< 4 for RGBA, 2 for grey, 1 for indexed.
  std::uint8_t transparent_index = 0;
  bool groups_are_composed = false;
  std::vector<AsepriteLayer> layers;  ///< From the bottom, each group before its layers.
  std::vector<AsepriteFrame> frames;
  std::vector<AsepriteTag> tags;
  std::vector<AsepriteSlice> slices;
  std::map<std::uint32_t, AsepriteTileset> tilesets;
  std::set<std::string> left_out;  ///< Features of the file that are not read.
};

[[nodiscard]] bool is_aseprite_file(std::span<const std::byte> bytes);

/// The bytes must outlive the result. Errors name no file.
[[nodiscard]] Result<AsepriteDocument> parse_aseprite(std::span<const std::byte> bytes);

}  // namespace asset
