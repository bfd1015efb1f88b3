#include "preview/scene/scene_fields.hpp"

#include <asset/core/codes.hpp>
#include <asset/sprite/label_font.hpp>
#include <bit>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/job/codes.hpp"
#include "pipeline/base/job/values.hpp"
#include "pipeline/base/read/reference.hpp"
#include "preview/scene/codes.hpp"
#include "preview/scene/random_unit.hpp"

namespace asset::view {
namespace {

constexpr std::int64_t brief_duration_us = 600'000;
constexpr std::size_t max_spots_in_all = 1'000'000;

// As `one_or_many`, but `[x, y]` is one.
std::vector<JsonValue> points_in(JsonValue value) {
  std::vector<JsonValue> items = one_or_many(value);
  if (!items.empty() && items.front().kind() == JsonKind::number) return {value};
  return items;
}

std::uint32_t seed_of(const Spot& spot) {
  auto seed = static_cast<std::uint32_t>(spot.actor.value_or(spot.rope.value_or(0)));
  for (const float part : {spot.pixel.x, spot.pixel.y, spot.along_rope})
    seed = std::bit_cast<std::uint32_t>(random_unit(seed, std::bit_cast<std::uint32_t>(part)));
  return seed;
}

std::uint32_t read_spot_count(JsonValue object) {
  return object.require("count").integer<std::uint32_t>(1, max_scene_spots).value_or(0);
}

void add_scattered(JsonValue object, std::vector<Spot>& spots) {
  const auto box = object["scatter"].tuple<float, 4>(-max_scene_px, max_scene_px);
  const std::uint32_t seed = object["seed"].integer<std::uint32_t>(0, UINT32_MAX).value_or(0);
  if (!box) return;
  const auto [x, y, width, height] = *box;
  for (std::uint32_t i = read_spot_count(object); i > 0; --i)
    spots.push_back(
        {{x + width * random_unit(seed, 2 * i), y + height * random_unit(seed, 2 * i + 1)}});
}

}  // namespace

float read_float(JsonValue value, double low, double high, float fallback) {
  return static_cast<float>(value.number(low, high).value_or(fallback));
}

std::optional<Vec2> read_point(JsonValue value) {
  const auto pair = value.tuple<float, 2>(-max_scene_px, max_scene_px);
  return pair ? std::optional(Vec2{(*pair)[0], (*pair)[1]}) : std::nullopt;
}

std::optional<Vec2> read_extent(JsonValue value) {
  if (value.kind() == JsonKind::number) return Vec2{1, 1} * read_float(value, 0, max_scene_px, 0);
  const auto pair = value.tuple<float, 2>(0, max_scene_px);
  return pair ? std::optional(Vec2{(*pair)[0], (*pair)[1]}) : std::nullopt;
}

std::optional<Rgba> read_color(JsonValue value) {
  const auto text = value.string();
  return text ? value_at(value, parse_color(*text)) : std::nullopt;
}

std::optional<std::int64_t> read_time(JsonValue value, std::int64_t min_us) {
  if (!value) return std::nullopt;
  const Result<std::int64_t> time_us =
      parse_time_us(value.kind() == JsonKind::string   ? std::string(*value.string())
                    : value.kind() == JsonKind::number ? concat(*value.number(-HUGE_VAL, HUGE_VAL))
                                                       : "");
  if (time_us && *time_us >= min_us && *time_us <= max_scene_time_us) return *time_us;
  value.report_expected(
      concat("a time ", min_us > 0 ? "above 0 and " : "", R"(of at most an hour, as in "1.5s")"));
  return std::nullopt;
}

void report_at(JsonValue value, const Error& error) {
  for (const Diagnostic& fault : error.diagnostics())
    value.report(fault.code == codes::usage ? codes::json_bad_value : fault.code, fault.cause,
                 fault.remedy);
}

void expect_one_of(JsonValue object, std::initializer_list<std::string_view> keys, bool required) {
  std::optional<std::string_view> first;
  for (const std::string_view key : keys) {
    if (!object[key]) continue;
    if (first) {
      object[key].report(codes::scene_keys_clash,
                         concat(in_quotes(key), " cannot stand beside ", in_quotes(*first)));
    } else {
      first = key;
    }
  }
  if (required && !first && object.kind() == JsonKind::object) {
    object.report(
        codes::json_missing_key,
        concat("one of the keys ", join({keys.begin(), keys.size()}, ", "), " is needed"));
  }
}

void expect_only_with(JsonValue object, std::string_view needed,
                      std::initializer_list<std::string_view> keys) {
  for (const std::string_view key : keys) {
    if (object[key] && !object[needed]) {
      object[key].report(codes::scene_keys_clash,
                         concat(in_quotes(key), " means nothing without ", in_quotes(needed)),
                         "add that, or remove this");
    }
  }
}

void refuse_keys_except(JsonValue object, std::vector<std::string_view> own) {
  own.insert(own.end(), {"at", "pixel", "tiles", "scatter", "along", "count", "seed", "offset",
                         "start", "on", "duration", "fade"});
  object.refuse_unknown_keys(own);
}

std::optional<std::filesystem::path> SceneFields::path(JsonValue value) const {
  const auto text = value.string();
  if (!text) return std::nullopt;
  return resolve_reference(folder_, *text);
}

void SceneFields::report_unloaded(JsonValue value, const Error& error) {
  all_loaded_ = false;
  for (Diagnostic& fault : error.diagnostics()) {
    if (fault.code == codes::file_missing || fault.place.file.empty()) {
      if (!fault.place.file.empty()) fault.cause = concat(fault.place.file, ": ", fault.cause);
      fault.place = value.place();
    }
    log_.write(std::move(fault));
  }
}

std::optional<Sprites> SceneFields::art(JsonValue value) {
  return load<Sprites>(value, [&](const std::filesystem::path& file) -> Result<Sprites> {
    if (const auto found = art_.find(file); found != art_.end()) return found->second;
    ASSET_TRY(const BuiltFile atlas,
              source_.builder != nullptr
                  ? built_atlas_of(file, {}, source_.options, *source_.builder)
                  : BuiltFile{file, source_.options});
    ASSET_TRY(const Sprites sprites, load_sprites(source_.backend, atlas.path, atlas.options));
    return art_.emplace(file, sprites).first->second;
  });
}

std::optional<Sprites> SceneFields::label_art(JsonValue wanted_by) {
  if (!label_art_) label_art_ = value_at(wanted_by, Sprites::create(source_.backend, label_font()));
  return label_art_;
}

std::span<const Vec2> SceneFields::find_points(JsonValue name, const NamedPoints& known,
                                               std::string_view what,
                                               std::vector<std::string_view> others) const {
  const auto text = name.string();
  if (!text) return {};
  if (const auto found = known.find(*text); found != known.end()) return found->second;
  for (const auto& entry : known) others.push_back(entry.first);
  if (all_loaded_)
    name.report(codes::scene_unknown_name, concat(what, in_quotes(*text)), suggest(*text, others));
  return {};
}

std::optional<Vec2> SceneFields::position(JsonValue value) {
  if (value.kind() != JsonKind::string) return read_point(value);
  if (!objects_) objects_ = scene_.ground->objects_by_name();
  const auto found = find_points(value, *objects_, "no object of a map is named ");
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<Spot> SceneFields::spot_at(JsonValue value) {
  if (value.kind() != JsonKind::string) {
    const auto point = read_point(value);
    return point ? std::optional(Spot{scene_.ground->pixel_of(*point)}) : std::nullopt;
  }
  std::vector<std::string_view> actors;
  for (const ActorConfig& config : scene_.actors) {
    if (config.name == value.string()) return Spot{.actor = actors.size()};
    actors.push_back(config.name);
  }
  if (!objects_) objects_ = scene_.ground->objects_by_name();
  const auto found = find_points(value, *objects_, "no actor or object is named ", actors);
  if (found.empty()) return std::nullopt;
  return Spot{scene_.ground->pixel_of(found.front())};
}

void SceneFields::add_along_rope(JsonValue object, std::vector<Spot>& spots) const {
  const auto name = object["along"].string();
  if (!name) return;
  const std::uint32_t count = read_spot_count(object);
  std::vector<std::string_view> names;
  names.reserve(scene_.ropes.size());
  for (const Rope& rope : scene_.ropes) names.push_back(rope.name);
  const auto rope = static_cast<std::size_t>(std::ranges::find(names, *name) - names.begin());
  if (rope == names.size()) {
    object["along"].report(codes::scene_unknown_name, "no rope is named " + in_quotes(*name),
                           suggest(*name, names));
    return;
  }
  for (std::uint32_t i = 1; i <= count; ++i)
    spots.push_back(
        {.rope = rope, .along_rope = static_cast<float>(i) / static_cast<float>(count + 1)});
}

std::vector<Spot> SceneFields::spots(JsonValue object) {
  if (spot_count_ > max_spots_in_all) return {};
  expect_one_of(object, {"at", "pixel", "tiles", "scatter", "along"}, true);
  expect_only_with(object, "scatter", {"seed"});
  if (!object["along"]) expect_only_with(object, "scatter", {"count"});
  std::vector<Spot> spots;
  for (const JsonValue item : points_in(object["at"])) {
    if (const auto spot = spot_at(item)) spots.push_back(*spot);
  }
  for (const JsonValue item : points_in(object["pixel"])) {
    if (const auto pixel = read_point(item)) spots.push_back({*pixel});
  }
  if (object["tiles"]) {
    if (!tiles_) tiles_ = scene_.ground->tiles_by_class();
    for (const Vec2 pixel :
         find_points(object["tiles"], *tiles_, "no tile on a map has the class "))
      spots.push_back({pixel});
  }
  add_scattered(object, spots);
  add_along_rope(object, spots);
  if (spots.size() > max_scene_spots) {
    object.report(codes::over_limit,
                  concat("this stands at ", spots.size(), " spots, but may at ", max_scene_spots));
  }
  spot_count_ += spots.size();
  if (spot_count_ > max_spots_in_all) {
    object.report(codes::over_limit,
                  concat("with this, the scene exceeds the limit of ", max_spots_in_all, " spots"));
  }
  const Vec2 offset = read_point(object["offset"]).value_or(Vec2{});
  for (Spot& spot : spots) {
    spot.seed = seed_of(spot);
    spot.pixel = spot.pixel + offset;
  }
  return spots;
}

std::optional<Spot> SceneFields::one_spot(JsonValue value) {
  if (value.kind() != JsonKind::object) return spot_at(value);
  value.refuse_unknown_keys({"at", "pixel", "offset"});
  expect_one_of(value, {"at", "pixel"}, true);
  std::optional<Spot> spot = spot_at(value["at"]);
  if (const auto pixel = read_point(value["pixel"])) spot = Spot{*pixel};
  const Vec2 offset = read_point(value["offset"]).value_or(Vec2{});
  if (spot) spot->pixel = spot->pixel + offset;
  return spot;
}

void SceneFields::check_cue(JsonValue name) const {
  NamedPoints known;
  for (const ActorConfig& config : scene_.actors) {
    const auto add = [&](const std::string& cue) {
      known.try_emplace(cue);
      known.try_emplace(concat(config.name, '.', cue));
    };
    if (!config.character) continue;
    if (const BoundMachine* bound = config.character->machine()) {
      for (const std::string& signal : bound->machine().signals()) add(signal);
    } else {
      for (const Marker& marker :
           config.art->atlas().clip(config.character->player().clip()).markers)
        add(marker.name);
    }
  }
  (void)find_points(name, known, "no actor has the signal or marker ");
}

Timing SceneFields::timing(JsonValue object, bool brief) const {
  expect_one_of(object, {"start", "on"}, false);
  Timing timing;
  if (object["start"]) timing.starts_us.clear();
  for (const JsonValue start : one_or_many(object["start"]))
    timing.starts_us.push_back(read_time(start).value_or(0));
  if (const auto cue = object["on"].string()) {
    timing.cue = *cue;
    check_cue(object["on"]);
  }
  timing.duration_us = read_time(object["duration"], 1)
                           .value_or(brief || object["on"] ? brief_duration_us : INT64_MAX);
  const std::vector<JsonValue> fades = one_or_many(object["fade"]);
  if (fades.size() > 2) object["fade"].report_expected("a time, or one to fade in and one out");
  if (!fades.empty()) timing.fade_in_us = timing.fade_out_us = read_time(fades[0]).value_or(0);
  if (fades.size() == 2) timing.fade_out_us = read_time(fades[1]).value_or(0);
  return timing;
}

}  // namespace asset::view
