// libGDX's `.atlas`, in the old and the new style, which Spine writes too.

#include <algorithm>
#include <deque>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "pipeline/sprites/import/page_regions.hpp"

namespace asset::sprite_import {
namespace {

struct GdxField {
  std::string_view value;
  std::uint32_t line;
};

// A page or a region: a name, and the `key: value` lines below it.
struct GdxBlock {
  std::string_view name;
  std::uint32_t line;
  bool is_page;
  std::map<std::string_view, GdxField> fields{};
};

std::vector<GdxBlock> gdx_blocks(std::string_view text) {
  std::vector<GdxBlock> blocks;
  bool page_is_next = true;
  std::uint32_t number = 0;
  for (const std::string_view raw : split(text, '\n')) {
    const std::string_view line = trim(raw);
    const std::size_t colon = line.find(':');
    ++number;
    if (line.empty()) {
      page_is_next = true;
    } else if (colon == std::string_view::npos || (page_is_next && line.substr(1, 2) == ":\\") ||
               (page_is_next && line.substr(1, 2) == ":/")) {
      blocks.push_back({line, number, std::exchange(page_is_next, false)});
    } else if (!blocks.empty()) {
      blocks.back().fields[trim(line.substr(0, colon))] = {trim(line.substr(colon + 1)), number};
    }
  }
  return blocks;
}

// Reads a block's fields, and removes each one that it has read.
class GdxFields {
 public:
  GdxFields(GdxBlock& block, LogSink& log) : block_(block), log_(log) {}

  std::optional<GdxField> take(std::string_view key) {
    const auto node = block_.fields.extract(key);
    return node ? std::optional(node.mapped()) : std::nullopt;
  }

  template <std::size_t Count>
  std::optional<std::array<std::int32_t, Count>> numbers(std::string_view key) {
    const auto field = take(key);
    if (!field) return std::nullopt;
    const auto parts = split(field->value, ',');
    std::array<std::int32_t, Count> values{};
    bool sound = parts.size() == Count;
    for (std::size_t i = 0; sound && i < Count; ++i) {
      const auto number = parse_number<std::int32_t>(trim(parts[i]));
      sound = number && (Count == 1 || std::abs(std::int64_t{*number}) <= limits::image_side);
      if (sound) values[i] = *number;
    }
    if (!sound) refuse(key, *field, count_of(Count, "whole number"));
    return values;
  }

  // libGDX stores sprites turned anticlockwise.
  int turns_clockwise() {
    const auto field = take("rotate");
    if (!field || field->value == "false" || field->value == "0") return 0;
    if (field->value == "true" || field->value == "90") return 3;
    if (field->value == "180") return 2;
    if (field->value != "270") refuse("rotate", *field, "true, false, 90, 180 or 270");
    return 1;
  }

  // Returns the index in `names` of each of the field's values, of which there may be fewer.
  template <std::size_t Count>
  std::array<std::uint8_t, Count> choices(std::string_view key,
                                          std::span<const std::string_view> names) {
    std::array<std::uint8_t, Count> values{};
    const auto field = take(key);
    const auto parts = split(field ? field->value : "", ',');
    for (std::size_t i = 0; i < Count && !parts.empty(); ++i) {
      const std::string_view word = trim(parts[std::min(i, parts.size() - 1)]);
      const auto found = std::ranges::find(names, word);
      if (found != names.end()) {
        values[i] = static_cast<std::uint8_t>(found - names.begin());
      } else if (field) {
        log_.warning(codes::import_left_out, {.line = field->line},
                     concat("the ", key, ' ', in_quotes(word.substr(0, 80)), " is left out"));
      }
    }
    return values;
  }

 private:
  void refuse(std::string_view key, const GdxField& field, std::string_view wanted) {
    log_.error(codes::import_damaged, {.line = field.line},
               concat(key, " needs ", wanted, ", but is ", in_quotes(field.value.substr(0, 80))));
  }

  GdxBlock& block_;
  LogSink& log_;
};

Region read_gdx_region(GdxBlock& block, LogSink& log) {
  GdxFields fields(block, log);
  Region region{{std::string(block.name)}};
  region.place.line = block.line;
  const auto corner = fields.numbers<2>("xy");
  const auto size = fields.numbers<2>("size");
  if (const auto bounds = fields.numbers<4>("bounds")) {
    region.box = {(*bounds)[0], (*bounds)[1], (*bounds)[2], (*bounds)[3]};
  } else if (corner && size) {
    region.box = {(*corner)[0], (*corner)[1], (*size)[0], (*size)[1]};
  } else {
    log.error(codes::import_damaged, region.place,
              concat("the region ", in_quotes(block.name), " has neither bounds, nor xy and size"));
  }
  region.turns_clockwise = fields.turns_clockwise();

  const auto offset = fields.numbers<2>("offset").value_or(std::array{0, 0});
  const auto canvas = fields.numbers<2>("orig").value_or(std::array{0, 0});
  const auto [left, bottom, width, height] =
      fields.numbers<4>("offsets").value_or(std::array{offset[0], offset[1], canvas[0], canvas[1]});
  Frame& frame = region.frame;
  frame.size = width == 0 && height == 0 ? region.box.size() : Size{width, height};
  frame.offset = {left, frame.size.height - region.box.height - bottom};

  if (const auto anchor = fields.numbers<2>("anchor"))
    frame.anchor = as_vec2({(*anchor)[0], (*anchor)[1]});
  const auto split = fields.numbers<4>("split");
  if (split) frame.nine_slice = Insets{(*split)[0], (*split)[2], (*split)[1], (*split)[3]};
  if (auto pad = fields.numbers<4>("pad")) {
    region.libgdx.no_pad_x = (*pad)[0] < 0 && (*pad)[1] < 0;
    region.libgdx.no_pad_y = (*pad)[2] < 0 && (*pad)[3] < 0;
    for (std::size_t side = 0; side < 4; ++side) {
      if ((*pad)[side] < 0) (*pad)[side] = split ? (*split)[side] : 0;
    }
    const auto length = [](std::int32_t pixels) { return static_cast<float>(std::max(pixels, 0)); };
    frame.boxes.push_back(
        {std::string(content_box_name),
         {length((*pad)[0]), length((*pad)[2]), length(frame.size.width - (*pad)[0] - (*pad)[1]),
          length(frame.size.height - (*pad)[2] - (*pad)[3])}});
  }
  return region;
}

RegionPage read_gdx_page(GdxBlock& block, Import& import) {
  GdxFields fields(block, import.log);
  RegionPage page{import.path, std::string(block.name), {.line = block.line}};
  if (const auto size = fields.numbers<2>("size")) page.size = Size{(*size)[0], (*size)[1]};
  const auto premultiplied = fields.take("pma");
  page.premultiplied = premultiplied && premultiplied->value == "true";
  return page;
}

GdxTexture read_gdx_texture(GdxBlock& page, LogSink& log) {
  GdxFields fields(page, log);
  const auto [min_filter, mag_filter] = fields.choices<2>("filter", gdx_filter_names);
  return {min_filter, mag_filter, fields.choices<1>("repeat", gdx_wrap_names).front(),
          fields.choices<1>("format", gdx_format_names).front()};
}

// A region with an index.
struct GdxStep {
  std::size_t region;  ///< Its number among all that became frames.
  std::int64_t duration_us;
  bool loops;
};

auto look_of(const Region& region) {
  const Frame& frame = region.frame;
  const Vec2 anchor = frame.anchor.value_or(Vec2{});
  return std::tuple(region.box.x, region.box.y, region.box.width, region.box.height, frame.offset.x,
                    frame.offset.y, frame.size.width, frame.size.height, anchor.x, anchor.y);
}

}  // namespace

bool is_libgdx(const Import& import) {
  const auto blocks = gdx_blocks(std::string_view(import.text).substr(0, 4096));
  if (blocks.empty() || blocks[0].name.starts_with('{')) return false;
  const auto has = [&](std::size_t block, std::string_view key) {
    return block < blocks.size() && blocks[block].fields.contains(key);
  };
  return has(0, "size") || has(0, "filter") || has(1, "bounds") || has(1, "xy");
}

Result<void> import_libgdx(Import& import) {
  std::vector<RegionPage> pages;
  std::map<std::string_view, std::multimap<std::int32_t, GdxStep>> sequences;
  std::map<decltype(look_of({})), std::deque<std::size_t>> stills_on_page;
  std::size_t region_count = 0;
  std::set<std::string_view> unknown_keys;
  std::set<std::string> indexed_names;
  GdxTexture texture;
  for (GdxBlock& block : gdx_blocks(import.text)) {
    if (block.is_page) {
      pages.push_back(read_gdx_page(block, import));
      texture = read_gdx_texture(block, import.log);
      stills_on_page.clear();
      continue;
    }
    Region region = read_gdx_region(block, import.log);
    region.libgdx.texture = texture;
    GdxFields fields(block, import.log);
    const std::int32_t index = fields.numbers<1>("index").value_or(std::array{-1}).front();
    const std::int64_t duration_ms = fields.numbers<1>("duration").value_or(std::array{0}).front();
    region.duration_us = std::clamp<std::int64_t>(duration_ms * 1000, 0, limits::frame_duration_us);
    GdxStep step{region_count, region.duration_us, fields.numbers<1>("loop") != std::array{0}};
    if (index < 0) {
      stills_on_page[look_of(region)].push_back(region_count);
    } else {
      // Our own export lists each frame by its name, and again wherever a clip shows it.
      const auto still = stills_on_page.find(look_of(region));
      if (step.duration_us != 0 && still != stills_on_page.end()) {
        // Equal frames take turns, so that none is left over to form a clip by its name.
        step.region = still->second.front();
        still->second.pop_front();
        still->second.push_back(step.region);
      }
      region.frame.name = concat(block.name, '_', index);
      indexed_names.insert(region.frame.name);
      sequences[block.name].emplace(index, step);
    }
    if (step.region == region_count) {
      pages.back().regions.push_back(std::move(region));
      ++region_count;
    }
    for (const auto& [key, field] : block.fields) {
      if (unknown_keys.insert(key).second)
        import.left_out({.line = field.line}, concat("the field ", in_quotes(key), " is left out"));
    }
  }
  for (RegionPage& page : pages) {
    for (Region& region : page.regions) {
      if (!indexed_names.contains(region.frame.name)) region.libgdx.indexes = GdxIndexes::none;
    }
  }
  ASSET_TRY(const std::vector<FrameId> ids, add_regions(pages, import));
  for (const auto& [name, steps] : sequences) {
    const GdxStep& first = steps.begin()->second;
    if (steps.size() == 1 && first.duration_us == 0) continue;
    std::vector<ClipFrame> frames;
    for (const auto& [index, step] : steps) frames.push_back({ids[step.region], step.duration_us});
    import.add_clip(clip_of(std::string(name), std::move(frames), first.loops ? 0 : 1));
  }
  return {};
}

}  // namespace asset::sprite_import
