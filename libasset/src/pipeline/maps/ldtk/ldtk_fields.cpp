#include <cmath>

#include "iso/grid.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/maps/ldtk/ldtk_project.hpp"

namespace asset::ldtk {
namespace {

class FieldReader {
 public:
  FieldReader(Level& level, std::int32_t grid_px, Vec2 offset)
      : level_(level), grid_px_(grid_px), offset_(offset) {}

  // A value's shape tells its type, in every version.
  PropertyValue read(JsonValue value) {
    switch (value.kind()) {
      case JsonKind::boolean: return {value.boolean().value_or(false)};
      case JsonKind::number: return {value.number(-HUGE_VAL, HUGE_VAL).value_or(0)};
      case JsonKind::string: return {text_of(value)};
      case JsonKind::object: return {read_members(value)};
      case JsonKind::array: {
        std::vector<PropertyValue> items;
        for (const JsonValue item : value.items()) items.push_back(read(item));
        return {std::move(items)};
      }
      default: return {};
    }
  }

 private:
  Properties read_members(JsonValue value) {
    Properties members;
    for (const JsonValue member : value.members())
      members.add(std::string(member.key()), read(member));
    if (value["cx"]) add_position(value, members);
    if (value["entityIid"]) add_target_names(value, members);
    if (const auto tile = level_.project.tilesets.rect_of(value))
      members.add("tile", number_value(level_.tiles.use(*tile, Severity::warning)));
    return members;
  }

  void add_position(JsonValue point, Properties& members) const {
    const Vec2 center = cell_center({pixels_of(point["cx"]), pixels_of(point["cy"])});
    const Point origin = level_.project.options.origin;
    const Vec2 position = level_.to_cells(center * static_cast<float>(grid_px_) + offset_) +
                          to_vec2({origin.x, origin.y});
    members.add("x", number_value(position.x));
    members.add("y", number_value(position.y));
  }

  void add_target_names(JsonValue reference, Properties& members) const {
    const auto& names = level_.project.names_by_iid;
    for (const auto& [key, iid] : {std::pair{"level", "levelIid"}, {"world", "worldIid"}}) {
      if (const auto found = names.find(text_of(reference[iid]));
          found != names.end() && !found->second.empty())
        members.add(key, {found->second});
    }
  }

  Level& level_;
  std::int32_t grid_px_;
  Vec2 offset_;
};

}  // namespace

Properties read_fields(Level& level, JsonValue owner, std::int32_t grid_px, Vec2 offset) {
  Properties properties;
  FieldReader reader(level, grid_px, offset);
  for (const JsonValue field : unless_null(owner["fieldInstances"]).items()) {
    if (!field.expect_object()) continue;
    properties.add(text_of(field.require("__identifier")), reader.read(field["__value"]));
    if (text_of(field["__type"]).find("FilePath") != std::string::npos)
      level.map.source_folder = whole_path(level.project.folder / ".");
  }
  return properties;
}

}  // namespace asset::ldtk
