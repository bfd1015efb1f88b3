#include "pipeline/sprites/pack/load/frame_geometry.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "pipeline/sprites/pack/recipe/codes.hpp"
#include "sprite/manifest_fields.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

void apply(const Frame& geometry, JsonValue stated, SourceSprite& sprite) {
  Frame& frame = sprite.frame;
  for (const NamedBox& box : geometry.boxes) set_by_name(frame.boxes, box);
  for (const NamedPoint& point : geometry.points) set_by_name(frame.points, point);
  if (!geometry.nine_slice) return;
  frame.nine_slice = geometry.nine_slice;
  const std::string fault = nine_slice_fault(*geometry.nine_slice, sprite.source_size);
  if (!fault.empty())
    stated["nineSlice"].report(codes::nine_slice_too_large,
                               concat(in_quotes(frame.name), ": ", fault));
}

template <class Visit>
void for_each_frame(const Clip& clip, Visit visit) {
  for (const ClipTrack& track : clip.tracks) {
    for (const ClipFrame& entry : track.frames) visit(static_cast<std::size_t>(entry.frame));
  }
}

// Sides are rounded to whole pixels, so each sprite has its own exact factors.
Vec2 scaled(Vec2 point, const SourceSprite& sprite) {
  const auto along = [](double value, double to, double from) {
    return static_cast<float>(value * to / from);
  };
  return {along(point.x, sprite.frame.size.width, sprite.source_size.width),
          along(point.y, sprite.frame.size.height, sprite.source_size.height)};
}

bool fits_manifest(Vec2 pair) {
  return std::max(std::abs(pair.x), std::abs(pair.y)) <= static_cast<float>(limits::image_side);
}

bool geometry_fits_manifest(const Frame& frame) {
  return fits_manifest(frame.anchor.value_or(Vec2{})) &&
         std::ranges::all_of(frame.points, fits_manifest, &NamedPoint::point) &&
         std::ranges::all_of(frame.boxes, [](const NamedBox& named) {
           const auto [x, y, width, height] = named.box;
           return fits_manifest({x, y}) && fits_manifest({width, height});
         });
}

void report_too_far(std::string_view owner, std::string_view name, LogSink& log) {
  log.error(codes::over_limit, {},
            concat("an anchor, box or point of the ", owner, ' ', in_quotes(name),
                   " exceeds the limit of ", limits::image_side, " px at this scale"));
}

Insets scaled(const Insets& borders, const SourceSprite& sprite) {
  const Vec2 leading =
      scaled(Vec2{static_cast<float>(borders.left), static_cast<float>(borders.top)}, sprite);
  const Vec2 trailing =
      scaled(Vec2{static_cast<float>(borders.right), static_cast<float>(borders.bottom)}, sprite);
  const auto whole = [](float length) { return static_cast<std::int32_t>(std::lround(length)); };
  return {whole(leading.x), whole(leading.y),
          std::min(whole(trailing.x), sprite.frame.size.width - whole(leading.x)),
          std::min(whole(trailing.y), sprite.frame.size.height - whole(leading.y))};
}

}  // namespace

void apply_frame_geometry(const PackRecipe& recipe, SpriteSet& set) {
  std::vector<Frame> of_input(recipe.inputs.size());
  for (std::size_t i = 0; i < of_input.size(); ++i) {
    if (const auto& entry = recipe.inputs[i].entry) read_frame_geometry(*entry, of_input[i]);
  }
  for (SourceSprite& sprite : set.sprites) {
    if (const auto& entry = recipe.inputs[sprite.input].entry)
      apply(of_input[sprite.input], *entry, sprite);
  }
  for (const PackRecipe::File& file : recipe.files) {
    for (const JsonValue entry : file.root["frames"].members()) {
      if (!entry.expect_object()) continue;
      entry.refuse_unknown_keys({"anchor", "nineSlice", "boxes", "points"});
      const std::optional<StatedAnchor> anchor = read_anchor(entry["anchor"]);
      Frame geometry;
      read_frame_geometry(entry, geometry);
      for (const std::uint32_t id : set.resolve(entry.key(), entry)) {
        SourceSprite& sprite = set.sprites[id];
        if (anchor) sprite.frame.anchor = anchor->on(sprite.source_size);
        apply(geometry, entry, sprite);
      }
    }
  }
}

void apply_default_anchors(const PackRecipe& recipe, SpriteSet& set, std::span<Clip> clips) {
  const auto default_of = [&](std::size_t id) {
    const auto& anchor = recipe.inputs[set.sprites[id].input].settings.anchor;
    return anchor ? std::optional(anchor->on(set.sprites[id].source_size)) : std::nullopt;
  };
  std::vector<bool> would_override_clip(set.sprites.size());
  for (Clip& clip : clips) {
    if (clip.anchor) {
      for_each_frame(clip, [&](std::size_t id) {
        would_override_clip[id] = would_override_clip[id] || default_of(id) != clip.anchor;
      });
      continue;
    }
    const auto shared =
        default_of(static_cast<std::size_t>(clip.tracks.front().frames.front().frame));
    bool all_share = true;
    for_each_frame(clip,
                   [&](std::size_t id) { all_share = all_share && default_of(id) == shared; });
    if (all_share) clip.anchor = shared;
  }
  for (std::size_t id = 0; id < set.sprites.size(); ++id) {
    std::optional<Vec2>& anchor = set.sprites[id].frame.anchor;
    if (!anchor && !would_override_clip[id]) anchor = default_of(id);
  }
}

void scale_geometry(SpriteSet& set, std::span<Clip> clips, LogSink& log) {
  for (SourceSprite& sprite : set.sprites) {
    Frame& frame = sprite.frame;
    if (frame.anchor) frame.anchor = scaled(*frame.anchor, sprite);
    if (frame.nine_slice) frame.nine_slice = scaled(*frame.nine_slice, sprite);
    for (NamedPoint& named : frame.points) named.point = scaled(named.point, sprite);
    for (NamedBox& named : frame.boxes) {
      const Vec2 corner = scaled(Vec2{named.box.x, named.box.y}, sprite);
      const Vec2 extent = scaled(Vec2{named.box.width, named.box.height}, sprite);
      named.box = {corner.x, corner.y, extent.x, extent.y};
    }
    if (!geometry_fits_manifest(frame)) report_too_far("frame", frame.name, log);
  }
  for (Clip& clip : clips) {
    const auto first = static_cast<std::size_t>(clip.tracks.front().frames.front().frame);
    if (clip.anchor) clip.anchor = scaled(*clip.anchor, set.sprites[first]);
    if (clip.anchor && !fits_manifest(*clip.anchor)) report_too_far("clip", clip.name, log);
  }
}

}  // namespace asset
