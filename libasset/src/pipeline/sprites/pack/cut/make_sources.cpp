#include "pipeline/sprites/pack/cut/make_sources.hpp"

#include <algorithm>

#include "pipeline/sprites/pack/recipe/cell_rules.hpp"
#include "pipeline/sprites/pack/write/companion_pages.hpp"
#include "pipeline/sprites/pack/write/compose.hpp"

namespace asset {
namespace {

// Nine-slices and glyphs are drawn as rectangles, and a piece cannot be mirrored.
std::vector<bool> find_uncuttable(std::span<const SourceSprite> sprites,
                                  std::span<const Font> fonts, const Pieces& distinct) {
  std::vector<bool> uncuttable(distinct.all.size());
  for (std::size_t id = 0; id < sprites.size(); ++id) {
    const Frame& frame = sprites[id].frame;
    if (frame.nine_slice || frame.flip_x || frame.flip_y) uncuttable[distinct.of_frame[id]] = true;
  }
  for (const Font& font : fonts) {
    for (const Glyph& glyph : font.glyphs) {
      if (glyph.frame) uncuttable[distinct.of_frame[static_cast<std::size_t>(*glyph.frame)]] = true;
    }
  }
  return uncuttable;
}

template <class IsNeeded>
void mark_texels(const Image& image, Point at, IsNeeded is_needed, BitMask& mask) {
  const std::int32_t width = image.width();
  std::vector<std::uint8_t> row(width);
  std::uint8_t* const flags = row.data();
  for (std::int32_t y = 0; y < image.height(); ++y) {
    const Rgba* texels = image.row(y).data();
    for (std::int32_t x = 0; x < width; ++x) flags[x] = is_needed(texels + x) ? 1 : 0;
    mask.set_flags(at.x, at.y + y, row);
  }
}

// What trimming keeps: hidden colour is left only by `--alpha keep`, and a glow may reach further.
BitMask needed_texels(const Piece& sprite, const Rect& texels, Size layer_size) {
  BitMask mask(layer_size);
  const auto is_used = [](const Rgba* texel) { return word_at(texel) != 0; };
  const auto is_lit = [](const Rgba* at) { return at->a != 0 && (at->r | at->g | at->b) != 0; };
  mark_texels(sprite.pixels, texels.origin(), is_used, mask);
  for (const auto& [name, map] : sprite.companions) {
    if (name != normal_map_name) mark_texels(map, texels.origin(), is_lit, mask);
  }
  // Empty margins were asked for, as by `--no-trim`, and pieces would not have them.
  return mask.bounds_in(texels) == texels ? mask : BitMask();
}

void add_layer(std::vector<RowSource> pages, std::span<CutSource> sources, const Workers& workers) {
  workers.for_each(sources.size(), [&](std::size_t i) {
    sources[i].layers.push_back(whole_page(pages[i]));
    pages[i] = {};
  });
}

}  // namespace

CutSources make_cut_sources(std::span<const SourceSprite> sprites, std::span<const Font> fonts,
                            Pieces& distinct, Size largest, PackSettings settings,
                            const Workers& workers) {
  // Each sprite is composed on a page of its own, with its half of the padding and at least a ring.
  if (settings.extrude == 0) settings.padding = std::max(settings.padding, 2);
  const PackSettings placing = placement_settings(settings);
  const std::int32_t margin = placing.extrude + (placing.padding + 1) / 2;
  const std::int32_t side = mixed_side(settings);
  Placement alone;
  for (const Piece& sprite : distinct.all) {
    const Rect texels = rect_at({margin, margin}, sprite.pixels.size());
    alone.spots.push_back({static_cast<std::uint32_t>(alone.pages.size()), texels});
    alone.pages.push_back({.size = {next_multiple(texels.right() + margin, side),
                                    next_multiple(texels.bottom() + margin, side)}});
  }

  CutSources sources{std::vector<CutSource>(distinct.all.size())};
  for (const std::uint32_t sprite : distinct.of_frame) ++sources.all[sprite].frames;
  const std::vector<bool> uncuttable = find_uncuttable(sprites, fonts, distinct);
  const auto fits = [&](Size size) {
    return size.width <= largest.width && size.height <= largest.height;
  };
  workers.for_each(sources.all.size(), [&](std::size_t i) {
    CutSource& source = sources.all[i];
    source.texels = alone.spots[i].rect;
    source.may_lend = fits(alone.pages[i].size);
    // One that fits only when turned stays whole.
    if (!uncuttable[i] && fits(side == 1 ? source.texels.size() : alone.pages[i].size))
      source.needed = needed_texels(distinct.all[i], source.texels, alone.pages[i].size);
  });

  CompanionPages companions = compose_companions(distinct.all, alone, settings, workers);
  std::vector<Piece> colors;
  colors.reserve(distinct.all.size());
  for (Piece& sprite : distinct.all) colors.push_back({std::move(sprite.pixels)});
  add_layer(compose_pages(std::move(colors), alone, settings, workers), sources.all, workers);
  for (auto& [name, pages] : companions) {
    sources.companions.push_back(name);
    add_layer(std::move(pages), sources.all, workers);
  }
  return sources;
}

}  // namespace asset
