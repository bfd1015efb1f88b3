// The JSON that Aseprite writes beside a sprite sheet.

#include <algorithm>
#include <set>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/names.hpp"
#include "pipeline/sprites/import/aseprite_numbering.hpp"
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

// Aseprite 1.1.8 to 1.2.34, and 1.3 before its beta 15, did not count skipped frames in tags.
bool tags_skip_empty_frames(JsonValue meta) {
  if (meta["version"].kind() != JsonKind::string || meta["app"].kind() != JsonKind::string ||
      meta["app"].string()->find("aseprite") == std::string_view::npos)
    return false;
  const std::string_view version = *meta["version"].string();
  if (version.starts_with("1.3-beta")) return natural_less(version, "1.3-beta15");
  return !natural_less(version, "1.1.8") && natural_less(version, "1.2.35");
}

Result<std::vector<FrameOrigin>> origins_of(const RegionPage& page, JsonValue meta,
                                            std::span<AsepriteTag> tags) {
  std::vector<std::string> names;
  names.reserve(page.regions.size());
  for (const Region& region : page.regions) names.push_back(region.frame.name);
  std::vector<std::string_view> layers;
  for (const JsonValue layer : meta["layers"].items()) {
    if (layer["name"].kind() == JsonKind::string) layers.push_back(*layer["name"].string());
  }
  return find_frame_origins({names, tags, layers, tags_skip_empty_frames(meta)});
}

/// By document and layer.
using Strips = std::map<std::pair<std::string_view, std::string_view>, Strip>;

// A sheet of several documents does not say whose a tag is, unless it is split by tags.
void add_clips_of_documents(const Strips& strips, std::span<const AsepriteTag> tags,
                            Import& import) {
  std::set<const AsepriteTag*> used;
  for (const auto& [series, strip] : strips) {
    std::vector<AsepriteTag> own;
    for (const auto& [tag, frames] : strip.frames_of_tags) {
      used.insert(tag);
      own.push_back(*tag);
    }
    const auto& [document, layer] = series;
    Strip named{own.empty() ? concat(document, layer.empty() ? "" : concat(" (", layer, ')'))
                            : std::string(layer)};
    named.frames = strip.frames;
    auto tag = own.begin();
    for (const auto& each : strip.frames_of_tags) named.frames_of_tags[&*tag++] = each.second;
    add_strip_clips(named, own, import);
  }
  for (const AsepriteTag& tag : tags) {
    if (used.contains(&tag)) continue;
    import.log.warning(codes::import_clip_broken, tag.place,
                       concat("the tag ", in_quotes(tag.name), " is left out: the sheet joins ",
                              strips.size(), " series of frames, and does not say whose it is"),
                       "import the Aseprite files themselves");
  }
}

void name_data_of_unknown_document(JsonValue meta, Import& import) {
  Strip all;
  add_json_markers(meta["layers"], all);
  if (all.markers.empty() && meta["slices"].items().empty()) return;
  import.log.warning(codes::import_left_out, meta.place(),
                     "the slices and the user data of cels are left out: the sheet joins several "
                     "documents, and does not say whose they are",
                     "import the Aseprite files themselves");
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
  std::vector<AsepriteTag> tags = read_json_tags(meta["frameTags"]);
  std::vector<AsepriteSlice> slices = read_json_slices(meta["slices"], import.log);
  name_unused_user_data(meta, import);
  if (page.regions.empty()) return Error(codes::import_damaged, {}, "the file lists no frames");

  ASSET_TRY(const std::vector<FrameOrigin> origins, origins_of(page, meta, tags));
  const auto differ_in = [&](auto field) {
    return std::ranges::any_of(
        origins, [&](const FrameOrigin& each) { return each.*field != origins.front().*field; });
  };
  const bool joins_documents = differ_in(&FrameOrigin::document);
  const bool names_layers = differ_in(&FrameOrigin::layer) || differ_in(&FrameOrigin::tag);
  if (joins_documents) {
    name_data_of_unknown_document(meta, import);
    slices.clear();
  }

  tidy_region_names({&page, 1}, import.options);
  ASSET_TRY(const Image pixels, read_region_page(page, true, import));
  ASSET_CHECK(check_room_for(page.regions, pixels, import));
  Strips strips;
  for (std::size_t i = 0; i < origins.size(); ++i) {
    const auto& [document, layer, number, tag] = origins[i];
    Strip& strip = strips[{document, layer}];
    strip.name = names_layers ? layer : "";
    strip.is_still = origins.size() == 1;
    ASSET_CHECK(add_strip_frame(cut_region(page.regions[i], pixels, import), number, tag, slices,
                                strip, import));
  }
  if (joins_documents) {
    add_clips_of_documents(strips, tags, import);
    return {};
  }
  for (auto& [series, strip] : strips) {
    add_json_markers(meta["layers"], strip);
    add_strip_clips(strip, tags, import);
  }
  return {};
}

}  // namespace asset::sprite_import
