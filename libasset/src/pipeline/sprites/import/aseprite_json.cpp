// The JSON that Aseprite writes beside a sprite sheet.

#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/sprites/import/aseprite_timeline.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "pipeline/sprites/import/packer_fields.hpp"

namespace asset::sprite_import {
namespace {

std::uint32_t read_frame_number(JsonValue object, std::string_view key) {
  return object.require(key).integer<std::uint32_t>(0, limits::frames).value_or(0);
}

std::string read_user_text(JsonValue owner) {
  return std::string(trim(owner["data"].string().value_or("")));
}

std::vector<AsepriteTag> read_json_tags(JsonValue list) {
  constexpr std::array<std::string_view, 4> directions{"forward", "reverse", "pingpong",
                                                       "pingpong_reverse"};
  std::vector<AsepriteTag> tags;
  for (const JsonValue entry : list.items()) {
    if (!entry.expect_object()) continue;
    const JsonValue repeat = entry["repeat"];
    const auto passes = repeat.kind() == JsonKind::string
                            ? parse_number<std::uint16_t>(*repeat.string())
                            : repeat.integer<std::uint16_t>(0, limits::clip_repeats);
    if (repeat.kind() == JsonKind::string && !passes) repeat.report_expected("a count");
    tags.push_back({std::string(entry.require("name").string().value_or("")),
                    read_frame_number(entry, "from"), read_frame_number(entry, "to"),
                    static_cast<TagDirection>(entry["direction"].choice(directions).value_or(0)),
                    passes.value_or(0), read_user_text(entry), entry.place()});
  }
  return tags;
}

std::vector<AsepriteSlice> read_json_slices(JsonValue list, LogSink& log) {
  std::vector<AsepriteSlice> slices;
  for (const JsonValue entry : list.items()) {
    slices.push_back({std::string(entry.require("name").string().value_or(""))});
    for (const JsonValue stated : entry["keys"].items()) {
      SliceKey key{read_packer_rect(stated.require("bounds"))};
      if (stated["center"]) key.centre = read_packer_rect(stated["center"]);
      if (const JsonValue pivot = stated["pivot"]) {
        const auto along = [&](std::string_view axis) {
          return pivot.require(axis).integer(-limits::image_side, limits::image_side).value_or(0);
        };
        key.pivot = Point{along("x"), along("y")};
      }
      slices.back().keys[read_frame_number(stated, "frame")] = key;
    }
  }
  name_slices(slices, log);
  return slices;
}

void add_json_markers(JsonValue layers, Strip& strip) {
  std::set<std::pair<std::uint32_t, std::string>> markers;
  for (const JsonValue layer : layers.items()) {
    if (!strip.name.empty() && layer["name"].string() != strip.name) continue;
    for (const JsonValue cel : layer["cels"].items()) {
      const std::uint32_t number = read_frame_number(cel, "frame");
      if (!read_user_text(cel).empty()) markers.emplace(number, read_user_text(cel));
    }
  }
  strip.markers.insert(markers.begin(), markers.end());
}

void name_unused_user_data(JsonValue meta, Import& import) {
  const auto check = [&](JsonValue owner, bool text_is_used) {
    const JsonValue unused = owner[owner["properties"] || text_is_used ? "properties" : "data"];
    if (unused) import.left_out(unused.place(), "this user data is left out");
  };
  for (const JsonValue tag : meta["frameTags"].items()) check(tag, true);
  for (const JsonValue slice : meta["slices"].items()) check(slice, false);
  for (const JsonValue layer : meta["layers"].items()) {
    check(layer, false);
    for (const JsonValue cel : layer["cels"].items()) check(cel, true);
  }
}

// Which document, layer or tag a frame is of, and its number there.
struct FrameOrigin {
  std::string_view series;
  std::uint32_t number;
};

// Tags count the document's frames, and an export may skip some, or join layers or files. Only the
// default names, `title (layer) #tag 3.aseprite`, show this; other frames count in file order.
std::vector<FrameOrigin> origins_of(std::span<const std::string> names) {
  std::vector<FrameOrigin> origins;
  std::set<std::pair<std::string_view, std::uint32_t>> seen;
  for (const std::string& name : names) {
    if (!name.ends_with(".aseprite") && !name.ends_with(".ase")) break;
    const std::string_view stem = without_image_extension(name);
    const std::size_t space = stem.rfind(' ');
    const auto number =
        space != stem.npos ? parse_number<std::uint32_t>(stem.substr(space + 1)) : std::nullopt;
    origins.push_back({number ? stem.substr(0, space) : stem, number.value_or(0)});
    if (!seen.emplace(origins.back().series, origins.back().number).second) break;
  }
  const bool numbered = std::any_of(origins.begin(), origins.end(),
                                    [](const FrameOrigin& each) { return each.number != 0; });
  if (seen.size() == names.size() && numbered) return origins;
  origins.clear();
  for (std::uint32_t i = 0; i < names.size(); ++i) origins.push_back({"", i});
  return origins;
}

// `body` for `hero (body)`; empty for a series that is not a layer.
std::string_view layer_of_series(std::string_view series) {
  const std::size_t opening = series.find(" (");
  if (opening == series.npos || !series.ends_with(')')) return {};
  return series.substr(opening + 2, series.size() - opening - 3);
}

// With several documents, or one split by tags, the frames of a tag are unknown.
void add_series_clips(std::map<std::string_view, Strip>& strips, std::span<const AsepriteTag> tags,
                      Import& import) {
  std::set<const AsepriteTag*> used;
  for (auto& [series, strip] : strips) {
    const auto tag = std::find_if(tags.begin(), tags.end(), [&, name = series](const auto& each) {
      return name.ends_with(" #" + each.name);
    });
    if (tag == tags.end()) {
      add_strip_clips(strip, {}, import);
      continue;
    }
    used.insert(&*tag);
    AsepriteTag own = *tag;
    own.from = strip.frames.begin()->first;
    own.to = strip.frames.rbegin()->first;
    strip.name = layer_of_series(series.substr(0, series.size() - own.name.size() - 2));
    add_strip_clips(strip, std::array{own}, import);
  }
  for (const AsepriteTag& tag : tags) {
    if (used.contains(&tag)) continue;
    import.log.warning(codes::import_clip_broken, tag.place,
                       concat("the tag ", in_quotes(tag.name), " is left out: the sheet joins ",
                              strips.size(), " series of frames, and does not say whose it is"),
                       "import the Aseprite files themselves");
  }
}

}  // namespace

bool is_aseprite_json(const Import& import) {
  if (!is_packer_json(import) || !(*import.json)["frames"]) return false;
  const JsonValue meta = (*import.json)["meta"];
  const std::string app =
      meta["app"].kind() == JsonKind::string ? lower_ascii(*meta["app"].string()) : "";
  return meta["frameTags"] || app.find("aseprite") != app.npos ||
         app.find("libresprite") != app.npos;
}

Result<void> import_aseprite_json(Import& import) {
  const JsonValue meta = (*import.json)["meta"];
  RegionPage page = read_packer_page(meta, (*import.json)["frames"], import.path, import);
  const std::vector<AsepriteTag> tags = read_json_tags(meta["frameTags"]);
  const std::vector<AsepriteSlice> slices = read_json_slices(meta["slices"], import.log);
  name_unused_user_data(meta, import);
  if (page.regions.empty()) return Error(codes::import_damaged, {}, "the file lists no frames");

  std::vector<std::string> names;
  for (const Region& region : page.regions) names.push_back(region.frame.name);
  const std::vector<FrameOrigin> origins = origins_of(names);
  const auto all_series = [&](auto holds) {
    return std::all_of(origins.begin(), origins.end(),
                       [&](const FrameOrigin& each) { return holds(each.series); });
  };
  const bool is_one = all_series([&](std::string_view each) { return each == origins[0].series; });
  const bool are_layers = all_series([&](std::string_view each) {
    return !layer_of_series(each).empty() &&
           origins[0].series.starts_with(each.substr(0, each.find(" (") + 2));
  });

  tidy_region_names({&page, 1}, import.options);
  ASSET_TRY(const Image pixels, read_region_page(page, true, import));
  ASSET_CHECK(check_room_for(page.regions, pixels, import));
  std::map<std::string_view, Strip> strips;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    const auto [series, number] = origins[i];
    Strip& strip = strips[series];
    strip.name = is_one ? "" : are_layers ? layer_of_series(series) : series;
    ASSET_CHECK(add_strip_frame(cut_region(page.regions[i], pixels, import), number, slices, strip,
                                import));
  }
  if (!is_one && !are_layers) {
    add_series_clips(strips, tags, import);
    return {};
  }
  for (auto& [series, strip] : strips) {
    add_json_markers(meta["layers"], strip);
    add_strip_clips(strip, tags, import);
  }
  return {};
}

}  // namespace asset::sprite_import
