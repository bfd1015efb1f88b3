#include "pipeline/infinity/tileset/palette_tiles.hpp"

#include <algorithm>
#include <bitset>

#include "core/text.hpp"
#include "infinity/fields.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/infinity/tileset/codes.hpp"
#include "pipeline/picture/palette/quantize.hpp"

namespace asset {
namespace {

using infinity::color_key;
using infinity::palette_color;

// GemRB's rule, which one faulty area of BG2 needs.
constexpr std::uint8_t near_key_max_red_blue = 4, near_key_min_green = 78;

bool is_near_key(Rgba color) {
  return std::max(color.r, color.b) <= near_key_max_red_blue && color.g >= near_key_min_green;
}

void move_away_from_key(Rgba& color, KeyRule rule) {
  if (rule == KeyRule::pure_green && color == color_key) --color.g;
  if (rule == KeyRule::pure_green || !is_near_key(color)) return;
  std::uint8_t& larger = color.r > color.b ? color.r : color.b;
  if (color.g - near_key_min_green < near_key_max_red_blue - larger) {
    color.g = near_key_min_green - 1;
  } else {
    larger = near_key_max_red_blue + 1;
  }
}

// Ignores the exact key colour, which the parser warns of.
bool shows_green_near_key(std::span<const std::byte> tile) {
  std::bitset<256> suspects;
  for (std::size_t i = 1; i < suspects.size(); ++i)
    suspects[i] = is_near_key(palette_color(tile, i)) && palette_color(tile, i) != color_key;
  return suspects.any() &&
         std::any_of(tile.begin() + infinity::palette_bytes, tile.end(), [&](std::byte index) {
           return suspects[std::to_integer<std::size_t>(index)];
         });
}

}  // namespace

void encode_palette_block(const Image& pixels, Effort effort, KeyRule rule,
                          std::span<std::byte> palette, std::span<std::byte> indices,
                          Fidelity& fidelity) {
  Quantized reduced = quantize(pixels.pixels(), 256, effort);
  std::fill(palette.begin(), palette.end(), std::byte{0});
  for (std::size_t i = 0; i < reduced.palette.size(); ++i) {
    Rgba& color = reduced.palette[i];
    move_away_from_key(color, rule);
    const Rgba stored = color.a == 0 ? color_key : color;
    palette[4 * i] = std::byte{stored.b};
    palette[4 * i + 1] = std::byte{stored.g};
    palette[4 * i + 2] = std::byte{stored.r};
  }
  std::vector<Rgba> shown(indices.size());
  for (std::size_t i = 0; i < indices.size(); ++i) {
    indices[i] = std::byte{reduced.indices[i]};
    shown[i] = reduced.palette[reduced.indices[i]];
  }
  fidelity.add(pixels.pixels(), shown);
}

void report_doubtful_keys(const infinity::Tis& tis, const std::string& file, LogSink& log) {
  if (tis.kind != infinity::TisKind::palette) return;
  std::vector<std::uint32_t> near_in_mask;
  for (std::uint32_t index = 0; index < tis.tile_count; ++index) {
    const auto tile = tis.palette_tile(index);
    if (palette_color(tile, 0) == color_key && shows_green_near_key(tile))
      near_in_mask.push_back(index);
  }
  if (!near_in_mask.empty()) {
    log.warning(codes::doubtful_key, {file},
                concat("a green near the key, beside the key itself, stays opaque in ",
                       list_of("tile", near_in_mask)));
  }
}

Tiles tiles_with_loose_key(const infinity::Tileset& tileset) {
  if (tileset.tis().kind != infinity::TisKind::palette) return tiles_of(tileset);
  return {tileset.tile_px(), tileset.tile_count(),
          [&tileset](std::uint32_t tile, const Rect& part) {
            Image pixels = tileset.tile(tile, part);
            if (palette_color(tileset.tis().palette_tile(tile), 0) == color_key)
              std::replace_if(pixels.pixels().begin(), pixels.pixels().end(), is_near_key, Rgba{});
            return pixels;
          }};
}

}  // namespace asset
