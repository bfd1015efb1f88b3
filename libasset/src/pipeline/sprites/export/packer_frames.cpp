#include "pipeline/sprites/export/packer_frames.hpp"

#include <cmath>

#include "pipeline/sprites/export/codes.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

template <class Number>
Json packer_box(Number x, Number y, Number width, Number height) {
  return JsonObject().add("x", x).add("y", y).add("w", width).add("h", height);
}

// A fraction that the user stated comes back with its own digits, though the anchor is a float.
double anchor_fraction(float anchor_px, std::int32_t side) {
  const double exact = static_cast<double>(anchor_px) / side;
  char digits[32];
  const char* end =
      std::to_chars(digits, std::end(digits), exact, std::chars_format::general, 6).ptr;
  const double rounded = parse_number<double>({digits, end}).value_or(exact);
  return std::abs(rounded - exact) <= 4e-7 * std::abs(exact) ? rounded : exact;
}

}  // namespace

Json packer_rect(const Rect& rect) { return packer_box(rect.x, rect.y, rect.width, rect.height); }

Json packer_size(Size size) { return JsonObject().add("w", size.width).add("h", size.height); }

JsonObject packer_frame(const Frame& frame, std::optional<Vec2> anchor,
                        std::string_view anchor_key) {
  const Rect texels = frame.trimmed_rect();
  JsonObject json;
  json.add("frame", packer_rect(rect_at(frame.rect.origin(), texels.size())))
      .add("rotated", frame.rotated)
      .add("trimmed", texels.size() != frame.size)
      .add("spriteSourceSize", packer_rect(texels))
      .add("sourceSize", packer_size(frame.size));
  if (anchor) {
    json.add(anchor_key, JsonObject()
                             .add("x", anchor_fraction(anchor->x, frame.size.width))
                             .add("y", anchor_fraction(anchor->y, frame.size.height)));
  }
  JsonObject boxes;
  for (const auto& [name, box] : frame.boxes)
    boxes.add(name, packer_box(box.x, box.y, box.width, box.height));
  if (!boxes.empty()) json.add("boxes", boxes);
  JsonObject points;
  for (const auto& [name, point] : frame.points)
    points.add(name, JsonObject().add("x", point.x).add("y", point.y));
  if (!points.empty()) json.add("points", points);
  return json;
}

Json packer_nine_slice_centre(const Frame& frame) {
  const Insets sides = frame.nine_slice.value_or(Insets{});
  return packer_rect({sides.left, sides.top, frame.size.width - sides.left - sides.right,
                      frame.size.height - sides.top - sides.bottom});
}

Json packer_markers(std::span<const Marker> markers) {
  std::vector<Json> entries;
  for (const Marker& marker : markers)
    entries.push_back(JsonObject().add("name", marker.name).add("frame", marker.frame));
  return Json::list(entries);
}

void refuse_for_javascript(std::string_view engine,
                           std::initializer_list<std::string_view> reserved,
                           const ExportSource& source, LogSink& log) {
  for (const std::string_view name : reserved) {
    if (find_by_name(source.atlas.frames, name) || find_by_name(source.atlas.clips, name)) {
      log.error(codes::name_refused, source.place,
                concat(in_quotes(name), " has a meaning of its own in ", engine));
    }
  }
  if (const std::size_t at = source.name.find_first_of("#?%\\"); at != std::string::npos) {
    log.error(codes::name_refused, source.place,
              concat(engine, " takes the name of a page for an address, in which ", source.name[at],
                     " has a meaning of its own"),
              "give the atlas another name");
  }
}

}  // namespace asset
