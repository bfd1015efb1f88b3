// libGDX's `.atlas`: one text file for all pages, in the style of 1.9.14 and later, or in the
// legacy style, which every version reads.

#include <algorithm>
#include <cmath>
#include <map>

#include "core/text.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/flat_clips.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

struct GdxRegion {
  std::string name;
  std::size_t frame;
  Vec2 anchor;
  std::int32_t index = -1;
  std::int64_t duration_us = 0;  ///< Of a clip's step.
  bool loops = false;
};

// The format has no quoting.
void check_libgdx_name(std::string_view name, const ExportSource& source, LogSink& log) {
  const auto is_blank = [](char letter) { return static_cast<unsigned char>(letter) <= ' '; };
  std::string_view fault;
  if (name.find(':') != std::string_view::npos) {
    fault = "has a colon";
  } else if (name.find_first_of("\r\n") != std::string_view::npos) {
    fault = "has a line break";
  } else if (name.empty() || is_blank(name.front()) || is_blank(name.back())) {
    fault = "starts or ends with a blank";
  } else {
    return;
  }
  log.error(codes::name_refused, source.place,
            concat("libGDX cannot read the name ", in_quotes(name), ", which ", fault));
}

void check_libgdx_names(std::span<const GdxRegion> regions, const ExportSource& source,
                        LogSink& log) {
  const std::string image = source.image_of(0);
  std::set<std::string_view> names{image};
  for (const GdxRegion& region : regions) names.insert(region.name);
  for (const std::string_view name : names) check_libgdx_name(name, source, log);
  const auto beyond_ascii = std::ranges::find_if(names, [](std::string_view name) {
    return std::ranges::any_of(name, [](unsigned char letter) { return letter > 127; });
  });
  if (beyond_ascii == names.end()) return;
  log.warning(codes::engine_needs_setup, source.place,
              concat("libGDX reads names in the platform's charset, so it finds ",
                     in_quotes(*beyond_ascii), " only where that is UTF-8"),
              "use ASCII names, Java 18 or later, or -Dfile.encoding=UTF-8");
}

// Splits `walk_07` into `walk` and 7, as libGDX's packer does.
std::optional<GdxRegion> indexed_region(const GdxRegion& still) {
  const std::size_t mark = still.name.find_last_not_of("0123456789");
  if (mark == std::string::npos || mark == 0 || still.name[mark] != '_') return std::nullopt;
  const auto index = parse_number<std::int32_t>(std::string_view(still.name).substr(mark + 1));
  if (!index || static_cast<unsigned char>(still.name[mark - 1]) <= ' ') return std::nullopt;
  return GdxRegion{still.name.substr(0, mark), still.frame, still.anchor, *index};
}

// A clip of just the frames that have its name and an index keeps their indices.
void set_clip_regions(const FlatClip& clip, const ExportSource& source,
                      std::vector<GdxRegion>& indexed, LogSink& log) {
  const Manifest& atlas = source.atlas;
  const auto id_of = [&](const FlatClip::Step& step) {
    return static_cast<std::size_t>(step.frame - atlas.frames.data());
  };
  const bool keeps_indices = std::ranges::equal(clip.steps, indexed, {}, id_of, &GdxRegion::frame);
  if (!keeps_indices && find_by_name(atlas.frames, clip.name)) {
    return log.warning(codes::clip_left_out, source.place,
                       concat("libGDX cannot tell the clip ", in_quotes(clip.name),
                              " from the frame of that name"),
                       "rename one");
  }
  std::vector<GdxRegion> steps;
  for (const FlatClip::Step& step : clip.steps) {
    const std::int32_t index =
        keeps_indices ? indexed[steps.size()].index : static_cast<std::int32_t>(steps.size());
    steps.push_back(
        {clip.name, id_of(step), step.anchor, index, step.duration_us, clip.plays == 0});
  }
  indexed = std::move(steps);
}

std::vector<GdxRegion> libgdx_regions(const ExportSource& source, LogSink& log) {
  const std::vector<Vec2> anchors = anchors_by_frame(source.atlas);
  std::vector<GdxRegion> stills;
  std::map<std::string, std::vector<GdxRegion>> sequences;
  for (std::size_t id = 0; id < source.atlas.frames.size(); ++id) {
    stills.push_back({source.atlas.frames[id].name, id, anchors[id]});
    if (source.libgdx[id].indexes == GdxIndexes::none) continue;
    if (const auto indexed = indexed_region(stills.back()))
      sequences[indexed->name].push_back(*indexed);
  }
  for (auto& [name, regions] : sequences) std::ranges::stable_sort(regions, {}, &GdxRegion::index);
  for (const FlatClip& clip : flat_clips(source, Repeats::written_out, log))
    set_clip_regions(clip, source, sequences[clip.name], log);

  std::vector<GdxRegion> regions;
  std::vector<bool> has_index(stills.size());
  for (const auto& [name, steps] : sequences) {
    for (const GdxRegion& step : steps) {
      const auto own = indexed_region(stills[step.frame]);
      if (own && own->name == name && own->index == step.index) has_index[step.frame] = true;
    }
  }
  for (GdxRegion& still : stills) {
    if (!has_index[still.frame] || source.libgdx[still.frame].indexes != GdxIndexes::only)
      regions.push_back(std::move(still));
  }
  for (auto& [name, steps] : sequences) std::ranges::move(steps, std::back_inserter(regions));
  return regions;
}

std::string libgdx_field(std::string_view key, std::initializer_list<std::int64_t> values) {
  std::string text = concat("  ", key, ':');
  for (const std::int64_t& value : values)
    text += concat(&value == values.begin() ? " " : ", ", value);
  return text + '\n';
}

std::string libgdx_nine_patch(const Frame& frame, const GdxTraits& traits) {
  if (!frame.nine_slice) return {};
  const Insets& sides = *frame.nine_slice;
  // libGDX stretches all of an axis whose far border is the whole region.
  std::string text = libgdx_field(
      "split",
      {sides.left,
       traits.no_split_x && sides.left + sides.right == 0 ? frame.size.width : sides.right,
       sides.top,
       traits.no_split_y && sides.top + sides.bottom == 0 ? frame.size.height : sides.bottom});
  const auto content = find_by_name(frame.boxes, content_box_name);
  if (!content) return text;
  const RectF& box = frame.boxes[*content].box;
  std::array<std::int64_t, 4> pad{
      std::lround(box.x), frame.size.width - std::lround(box.x + box.width), std::lround(box.y),
      frame.size.height - std::lround(box.y + box.height)};
  // -1 stands for the split. Scaling may have rounded the two apart, and a recipe may have moved
  // one.
  const auto leave_to_split = [](std::int64_t& near, std::int64_t& far, std::int32_t near_split,
                                 std::int32_t far_split) {
    if (near == near_split && std::abs(far - far_split) <= 1) near = far = -1;
  };
  if (traits.no_pad_x) leave_to_split(pad[0], pad[1], sides.left, sides.right);
  if (traits.no_pad_y) leave_to_split(pad[2], pad[3], sides.top, sides.bottom);
  if (std::ranges::count(pad, -1) == 4) return text;
  return text + libgdx_field("pad", {pad[0], pad[1], pad[2], pad[3]});
}

// `anchor`, and a clip's `duration` and `loop`, are fields of our own; libGDX keeps whole numbers.
std::string libgdx_fields(const GdxRegion& region, const Frame& frame, const GdxTraits& traits) {
  const Rect& at = frame.rect;
  const Insets margins = margins_of(frame);
  std::string text = libgdx_field("bounds", {at.x, at.y, at.width, at.height});
  if (at.size() != frame.size)
    text += libgdx_field("offsets",
                         {margins.left, margins.bottom, frame.size.width, frame.size.height});
  text += libgdx_nine_patch(frame, traits);
  text += libgdx_field("anchor", {std::lround(region.anchor.x), std::lround(region.anchor.y)});
  if (region.index >= 0) text += libgdx_field("index", {region.index});
  if (region.duration_us == 0) return text;
  return text +
         libgdx_field("duration", {std::max<std::int64_t>(1, (region.duration_us + 500) / 1000)}) +
         libgdx_field("loop", {region.loops ? 1 : 0});
}

// Old versions need exactly these fields, in this order.
std::string legacy_fields(const GdxRegion& region, const Frame& frame, const GdxTraits& traits) {
  const Insets margins = margins_of(frame);
  return concat("  rotate: false\n", libgdx_field("xy", {frame.rect.x, frame.rect.y}),
                libgdx_field("size", {frame.rect.width, frame.rect.height}),
                libgdx_nine_patch(frame, traits),
                libgdx_field("orig", {frame.size.width, frame.size.height}),
                libgdx_field("offset", {margins.left, margins.bottom}),
                libgdx_field("index", {region.index}));
}

ExportedFiles export_libgdx_style(const ExportSource& source, bool is_legacy, Job& job) {
  const Manifest& atlas = source.atlas;
  const std::vector<GdxRegion> regions = libgdx_regions(source, job.log);
  check_libgdx_names(regions, source, job.log);
  // A game that comes with its own file names draws such pages already.
  if (atlas.premultiplied && source.data_pattern.empty()) {
    job.log.warning(codes::engine_needs_setup, source.place,
                    "libGDX does not act on pma, and by default draws premultiplied pages too dark",
                    "set the batch's blend function to GL_ONE, GL_ONE_MINUS_SRC_ALPHA");
  }
  std::vector<std::string> regions_on(atlas.pages.size());
  std::vector<GdxTexture> textures(atlas.pages.size());
  for (const GdxRegion& region : regions) {
    const Frame& frame = atlas.frames[region.frame];
    const GdxTraits& traits = source.libgdx[region.frame];
    textures[frame.page] = traits.texture;
    regions_on[frame.page] += concat(
        region.name, '\n', (is_legacy ? legacy_fields : libgdx_fields)(region, frame, traits));
  }
  std::string text;
  for (std::size_t i = 0; i < atlas.pages.size(); ++i) {
    const Size size = atlas.pages[i].size;
    const GdxTexture& texture = textures[i];
    text += concat(i == 0 && !is_legacy ? "" : "\n", source.image_of(i), "\nsize: ", size.width,
                   ", ", size.height, "\nformat: ", gdx_format_names[texture.format],
                   "\nfilter: ", gdx_filter_names[texture.min_filter], ", ",
                   gdx_filter_names[texture.mag_filter], "\nrepeat: ", gdx_wrap_names[texture.wrap],
                   atlas.premultiplied && !is_legacy ? "\npma: true\n" : "\n", regions_on[i]);
  }
  return {{source.data_file(".atlas"), text}};
}

}  // namespace

ExportedFiles export_libgdx(const ExportSource& source, Job& job) {
  return export_libgdx_style(source, false, job);
}

ExportedFiles export_libgdx_legacy(const ExportSource& source, Job& job) {
  return export_libgdx_style(source, true, job);
}

}  // namespace asset
