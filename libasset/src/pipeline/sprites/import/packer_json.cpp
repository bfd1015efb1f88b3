// TexturePacker's JSON: the hash and the array, PixiJS's additions, and Phaser's multi-atlas.

#include <cmath>
#include <deque>
#include <set>

#include "core/limits.hpp"
#include "core/paths.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/sprites/import/codes.hpp"
#include "pipeline/sprites/import/formats.hpp"
#include "pipeline/sprites/import/packer_fields.hpp"
#include "sprite/manifest_fields.hpp"

namespace asset::sprite_import {
namespace {

struct PackerFile {
  std::filesystem::path path;
  JsonValue root;
};

// The file, and those of its other pages. These may list each other, in any order.
Result<std::vector<PackerFile>> related_packer_files(std::deque<JsonDocument>& documents,
                                                     Import& import) {
  std::vector<PackerFile> files{{import.path, *import.json}};
  std::set<std::filesystem::path> seen{normal_path(import.path)};
  for (const JsonValue entry : (*import.json)["meta"]["related_multi_packs"].items()) {
    const auto name = entry.string();
    if (!name) continue;
    const auto path = resolve_reference(import.path.parent_path(), *name);
    if (!seen.insert(path).second) continue;
    const Result<Bytes> bytes = import.files.read(path);
    if (!bytes && bytes.error().code() == codes::file_missing) {
      import.log.warning(
          codes::file_missing, entry.place(),
          concat("there is no file ", in_quotes(*name), ", so its frames are missing"),
          "put it beside this file");
      continue;
    }
    if (!bytes) return bytes.error();
    ASSET_TRY(documents.emplace_back(), parse_json(*bytes, to_utf8(path), JsonSyntax::typed));
    files.push_back({path, JsonValue(documents.back(), import.log)});
  }
  return files;
}

using FramesByName = std::map<std::string, ClipFrame, std::less<>>;

// Warns and returns none if any is missing.
std::vector<ClipFrame> frames_named(std::span<const std::string> names, const FramesByName& frames,
                                    JsonValue clip, LogSink& log) {
  std::vector<ClipFrame> shown;
  for (const std::string& name : names) {
    const auto found = frames.find(name);
    if (found == frames.end()) break;
    shown.push_back(found->second);
  }
  if (!names.empty() && shown.size() == names.size()) return shown;
  log.warning(codes::import_clip_broken, clip.place(),
              "this clip is left out: " +
                  (names.empty() ? "it has no frames"
                                 : "no frame is named " + in_quotes(names[shown.size()])));
  return {};
}

void add_pixi_animations(std::span<const PackerFile> files, const FramesByName& frames,
                         Import& import) {
  // Each page's file may repeat a clip.
  std::set<std::pair<std::string_view, std::vector<std::string>>> seen;
  for (const PackerFile& file : files) {
    for (const JsonValue animation : file.root["animations"].members()) {
      std::vector<std::string> names;
      for (const JsonValue item : animation.items()) names.emplace_back(item.string().value_or(""));
      if (!seen.emplace(animation.key(), names).second) continue;
      Clip clip =
          clip_of(std::string(animation.key()), frames_named(names, frames, animation, import.log));
      std::vector<ClipFrame>& shown = clip.tracks.front().frames;
      if (shown.empty()) continue;
      if (is_own_export(file.root)) {
        const JsonValue playback = file.root["clips"][animation.key()];
        if (playback["loop"].boolean() == false) clip.mode = ClipMode::once;
        auto entry = shown.begin();
        for (const JsonValue duration : playback["durationsMs"].items()) {
          if (entry != shown.end()) (entry++)->duration_us = read_duration_us(duration).value_or(0);
        }
        read_clip_playback(playback, clip);
      }
      import.add_clip(std::move(clip));
    }
  }
}

void add_phaser_animation(JsonValue animation, const FramesByName& frames, Import& import) {
  std::vector<std::string> names;
  for (const JsonValue step : animation["frames"].items())
    names.push_back(read_name(step["frame"]));
  std::vector<ClipFrame> shown = frames_named(names, frames, animation, import.log);
  if (shown.empty()) return;
  const auto milliseconds = [](JsonValue value) {
    return value.kind() == JsonKind::null
               ? 0
               : value.number(0, limits::frame_duration_us / 1000.0).value_or(0);
  };
  constexpr double phasers_frame_rate = 24;
  const JsonValue rate = animation["frameRate"];
  const double whole_ms = milliseconds(animation["duration"]);
  const double default_ms =
      rate.kind() == JsonKind::number
          ? 1000 / rate.number(1e6 / limits::frame_duration_us, 1e6).value_or(1)
      : whole_ms != 0 ? whole_ms / static_cast<double>(shown.size())
                      : 1000 / phasers_frame_rate;
  auto entry = shown.begin();
  for (const JsonValue step : animation["frames"].items()) {
    const double own_ms = milliseconds(step["duration"]);
    (entry++)->duration_us = std::llround((own_ms != 0 ? own_ms : default_ms) * 1000);
  }
  const auto plays = static_cast<std::uint32_t>(
      animation["repeat"].integer<std::int64_t>(-1, limits::clip_repeats / 2 - 1).value_or(0) + 1);
  const bool returns = animation["yoyo"].boolean().value_or(false);
  Clip clip =
      clip_of(read_name(animation.require("key")), std::move(shown), returns ? 2 * plays : plays);
  if (returns) clip.mode = ClipMode::pingpong;
  for (const JsonValue marker : animation["markers"].items()) {
    const auto last = static_cast<std::uint32_t>(names.size() - 1);
    clip.markers.push_back({read_name(marker.require("name")),
                            marker.require("frame").integer<std::uint32_t>(0, last).value_or(0)});
  }
  if (milliseconds(animation["delay"]) + milliseconds(animation["repeatDelay"]) != 0)
    import.left_out(animation.place(), "the delays of this clip are left out");
  import.add_clip(std::move(clip));
}

// Phaser keeps clips in a file of their own.
Result<void> add_phaser_animations(const FramesByName& frames, Import& import) {
  std::filesystem::path stem = import.path.stem();
  if (stem.extension() == ".phaser") stem = stem.stem();
  const auto path = import.path.parent_path() / (stem += ".anims.json");
  const Result<Bytes> bytes = import.files.read(path);
  if (!bytes) return bytes.error().code() == codes::file_missing ? Result<void>() : bytes.error();
  ASSET_TRY(const JsonDocument document, parse_json(*bytes, to_utf8(path), JsonSyntax::typed));
  for (const JsonValue animation : JsonValue(document, import.log)["anims"].items())
    add_phaser_animation(animation, frames, import);
  return {};
}

}  // namespace

// A recipe may have `frames` too, but its entries have no `frame`.
bool is_packer_json(const Import& import) {
  if (!import.json || (*import.json)["inputs"]) return false;
  if ((*import.json)["textures"].kind() == JsonKind::array) return true;
  const JsonValue frames = (*import.json)["frames"];
  if (frames && (*import.json)["meta"]) return true;
  if (frames.kind() != JsonKind::array && frames.kind() != JsonKind::object) return false;
  const auto entries = frames.kind() == JsonKind::array ? frames.items() : frames.members();
  return !entries.empty() && (*entries)["frame"];
}

Result<void> import_packer_json(Import& import) {
  std::deque<JsonDocument> documents;
  ASSET_TRY(const std::vector<PackerFile> files, related_packer_files(documents, import));
  std::vector<RegionPage> pages;
  for (const auto& [path, root] : files) {
    for (const JsonValue texture : root["textures"].items()) {
      if (texture.expect_object())
        pages.push_back(read_packer_page(texture, texture.require("frames"), path, import));
    }
    if (!root["textures"] && root.expect_object())
      pages.push_back(read_packer_page(root["meta"], root.require("frames"), path, import));
  }
  std::vector<std::pair<std::string, std::int64_t>> as_stated;
  for (const RegionPage& page : pages) {
    for (const Region& region : page.regions)
      as_stated.emplace_back(region.frame.name, region.duration_us);
  }
  ASSET_TRY(const std::vector<FrameId> ids, add_regions(pages, import));
  FramesByName frames;
  for (std::size_t i = 0; i < ids.size(); ++i)
    frames.try_emplace(as_stated[i].first, ClipFrame{ids[i], as_stated[i].second});
  add_pixi_animations(files, frames, import);
  return add_phaser_animations(frames, import);
}

}  // namespace asset::sprite_import
