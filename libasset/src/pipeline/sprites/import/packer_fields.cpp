#include "pipeline/sprites/import/packer_fields.hpp"

#include <cmath>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "sprite/manifest_fields.hpp"
#include "sprite/named_list.hpp"

namespace asset::sprite_import {
namespace {

// Scaled sheets have fractions, which engines drop. Some tools write numbers in quotes.
std::int32_t pixels_at(JsonValue object, std::string_view key) {
  constexpr double farthest = limits::image_side;
  const JsonValue value = object.require(key);
  if (value.kind() == JsonKind::string) {
    const auto number = parse_number<double>(*value.string());
    if (number && std::abs(*number) <= farthest) return static_cast<std::int32_t>(*number);
  }
  return static_cast<std::int32_t>(value.number(-farthest, farthest).value_or(0));
}

std::optional<Size> read_packer_size(JsonValue object) {
  if (!object.expect_object()) return std::nullopt;
  return Size{pixels_at(object, "w"), pixels_at(object, "h")};
}

// The file has fractions of the canvas, to few digits: a third of 30 px is meant to be 10 px.
float pixels_of_fraction(JsonValue fraction, std::int32_t side) {
  const double pixels = fraction.number(-1e4, 1e4).value_or(0) * side;
  const double nearest_half = std::round(pixels * 2) / 2;
  const double meant = std::abs(pixels - nearest_half) < 0.005 ? nearest_half : pixels;
  return static_cast<float>(std::clamp<double>(meant, -limits::image_side, limits::image_side));
}

std::optional<Insets> read_packer_borders(JsonValue entry, Size canvas, double border_scale) {
  if (const JsonValue sides = entry["borders"]; sides.expect_object()) {
    const auto width = [&](std::string_view side) {
      const double stated = sides[side].number(0, limits::image_side).value_or(0);
      return static_cast<std::int32_t>(
          std::lround(std::min<double>(stated * border_scale, limits::image_side)));
    };
    return Insets{width("left"), width("top"), width("right"), width("bottom")};
  }
  if (!entry["scale9Borders"]) return std::nullopt;
  const Rect centre = read_packer_rect(entry["scale9Borders"]);
  return Insets{centre.x, centre.y, canvas.width - centre.right(), canvas.height - centre.bottom()};
}

std::vector<std::array<Vec2, 3>> read_packer_mesh(JsonValue entry) {
  std::vector<Vec2> vertices;
  for (const JsonValue vertex : entry["vertices"].items())
    vertices.push_back(read_vec2(vertex).value_or(Vec2{}));
  std::vector<std::array<Vec2, 3>> triangles;
  if (vertices.empty()) return triangles;
  for (const JsonValue corners : entry["triangles"].items()) {
    const auto last = static_cast<std::uint32_t>(vertices.size() - 1);
    if (const auto at = corners.tuple<std::uint32_t, 3>(0, last))
      triangles.push_back({vertices[(*at)[0]], vertices[(*at)[1]], vertices[(*at)[2]]});
  }
  return triangles;
}

// Keys of our own export. Other files may use them for other things.
void read_own_geometry(JsonValue entry, Frame& frame) {
  const auto at = [](JsonValue object, std::string_view key, double least = -limits::image_side) {
    return static_cast<float>(object.require(key).number(least, limits::image_side).value_or(0));
  };
  for (const JsonValue box : entry["boxes"].members()) {
    set_by_name(frame.boxes, {std::string(box.key()),
                              {at(box, "x"), at(box, "y"), at(box, "w", 0), at(box, "h", 0)}});
  }
  for (const JsonValue point : entry["points"].members())
    set_by_name(frame.points, {std::string(point.key()), {at(point, "x"), at(point, "y")}});
}

Region read_packer_frame(JsonValue entry, std::string_view name, double border_scale) {
  Region region{{std::string(name)}, read_packer_rect(entry.require("frame"))};
  Frame& frame = region.frame;
  region.place = entry.place();
  region.turns_clockwise = entry["rotated"].boolean().value_or(false) ? 1 : 0;
  frame.size = read_packer_size(entry["sourceSize"]).value_or(region.box.size());
  if (const JsonValue kept = entry["spriteSourceSize"]; kept.expect_object()) {
    frame.offset = {pixels_at(kept, "x"), pixels_at(kept, "y")};
    // Aseprite's inner padding lies inside the rectangle, on all sides.
    const Size size = kept["w"] ? *read_packer_size(kept) : region.box.size();
    const std::int32_t padding = (region.box.width - size.width) / 2;
    if (entry["duration"] && padding > 0 &&
        region.box.size() == Size{size.width + 2 * padding, size.height + 2 * padding})
      region.box = rect_at({region.box.x + padding, region.box.y + padding}, size);
  }
  if (const JsonValue trimmed = entry["trimmed"];
      trimmed.kind() == JsonKind::boolean && trimmed.boolean() == false) {
    // Phaser and PixiJS then ignore both keys, so tools write anything in them.
    frame.offset = {};
    frame.size = region.box.size();
  }
  if (const JsonValue pivot = entry[entry["anchor"] ? "anchor" : "pivot"]; pivot.expect_object()) {
    frame.anchor = Vec2{pixels_of_fraction(pivot.require("x"), frame.size.width),
                        pixels_of_fraction(pivot.require("y"), frame.size.height)};
  }
  frame.nine_slice = read_packer_borders(entry, frame.size, border_scale);
  region.triangles = read_packer_mesh(entry);
  region.duration_us = std::llround(
      entry["duration"].number(0, limits::frame_duration_us / 1000.0).value_or(0) * 1000);
  return region;
}

}  // namespace

bool is_own_export(JsonValue root) {
  const JsonValue app = root["meta"]["app"];
  return app.kind() == JsonKind::string && app.string() == "atlaspack";
}

std::string read_name(JsonValue value) {
  if (value.kind() != JsonKind::number) return std::string(value.string().value_or(""));
  return concat(value.integer(INT32_MIN, INT32_MAX).value_or(0));
}

Rect read_packer_rect(JsonValue object) {
  if (!object.expect_object()) return {};
  return {pixels_at(object, "x"), pixels_at(object, "y"), pixels_at(object, "w"),
          pixels_at(object, "h")};
}

RegionPage read_packer_page(JsonValue about, JsonValue frames, const std::filesystem::path& file,
                            Import& import) {
  RegionPage page{file, std::string(about["image"].string().value_or("")), about["image"].place()};
  // Engines read neither of these, so tools write them in many ways.
  if (about["size"]["w"] && about["size"]["h"]) page.size = read_packer_size(about["size"]);
  for (const std::string_view key : {"premultipliedAlpha", "premultiplyAlpha"}) {
    if (about[key].kind() == JsonKind::boolean) page.premultiplied = *about[key].boolean();
  }
  if (const JsonValue normals = about["normalMap"])
    import.left_out(normals.place(), "the normal map is left out");
  const bool is_own = is_own_export(*import.json);
  // In our export for PixiJS, whose scale alone is a number, borders are in the units that it
  // shows.
  const bool is_for_pixi = is_own && about["scale"].kind() == JsonKind::number;
  const double border_scale = is_for_pixi ? about["scale"].number(0, 1e4).value_or(1) : 1;
  const bool is_list = frames.kind() == JsonKind::array;
  for (const JsonValue entry : is_list ? frames.items() : frames.members()) {
    if (!entry.expect_object()) continue;
    const std::string name = is_list ? read_name(entry[entry["filename"] ? "filename" : "name"])
                                     : std::string(entry.key());
    page.regions.push_back(read_packer_frame(entry, name, border_scale));
    if (is_own) read_own_geometry(entry, page.regions.back().frame);
  }
  return page;
}

}  // namespace asset::sprite_import
