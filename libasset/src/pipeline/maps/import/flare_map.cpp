#include <cmath>
#include <set>

#include "core/text.hpp"
#include "core/try.hpp"
#include "iso/formats.hpp"
#include "iso/grid.hpp"
#include "pipeline/base/read/codes.hpp"
#include "pipeline/maps/import/codes.hpp"
#include "pipeline/maps/import/flare_tileset.hpp"
#include "pipeline/maps/import/import_map.hpp"

namespace asset {
namespace {

constexpr float flare_ticks_per_second = 60;

Properties flare_properties(const FlareSection& section) {
  Properties properties;
  for (const FlareEntry& entry : section.entries)
    properties.items.push_back({entry.key, entry.value});
  return properties;
}

Result<Projection> flare_projection(const FlareMods& mods) {
  Projection projection;
  const auto path = mods.find("engine/tileset_config.txt");
  if (!path) return projection;
  ASSET_TRY(const std::vector<FlareSection> sections, mods.read(*path));
  if (sections.front().value("orientation") == "orthogonal")
    projection.orientation = Orientation::orthogonal;
  if (const FlareEntry* size = sections.front().find("tile_size")) {
    ASSET_TRY(const auto sides, flare_integers(*size, 2, "width,height"));
    if (std::min(sides[0], sides[1]) < 1 || std::max(sides[0], sides[1]) > max_tile_px)
      return flare_value_error(*size, concat("two sides from 1 to ", max_tile_px));
    projection.tile = {sides[0], sides[1]};
  }
  return projection;
}

Result<std::int32_t> flare_side(const FlareSection& header, std::string_view key) {
  const FlareEntry* entry = header.find(key);
  if (entry == nullptr)
    return Error(codes::bad_attribute, header.place, concat("the header has no ", key), "add it");
  const auto side = parse_number<std::int32_t>(entry->value);
  if (!side || *side < 1) return flare_value_error(*entry, "a whole number from 1");
  return *side;
}

// One factor or, with a `count` of 2, two.
Result<Vec2> flare_factors(const FlareEntry* entry, std::size_t count) {
  if (entry == nullptr) return Vec2{};
  const auto values = flare_values(entry->value);
  const auto x = values.size() == count ? parse_number<float>(values.front()) : std::nullopt;
  const auto y = x ? parse_number<float>(values.back()) : std::nullopt;
  if (y && std::abs(*x) + std::abs(*y) < 100) return Vec2{*x, *y};
  return flare_value_error(*entry, count == 1 ? "a number" : "x,y");
}

class FlareMapReader {
 public:
  FlareMapReader(const std::filesystem::path& path, Job& job)
      : mods_(path, job.inputs), job_(job) {}

  Result<SourceMap> read(const std::filesystem::path& path) {
    ASSET_TRY(const std::vector<FlareSection> sections, mods_.read(path));
    FlareSection header;
    std::size_t layer_count = 0;
    for (const FlareSection& section : sections) {
      layer_count += section.name == "layer" ? 1 : 0;
      if (section.name != "header") continue;
      header.place = section.place;
      header.entries.insert(header.entries.end(), section.entries.begin(), section.entries.end());
    }
    if (header.place.file.empty())
      return Error(codes::wrong_kind, {}, "this Flare file has no [header], so it is not a map");
    ASSET_CHECK(read_header(header));
    ASSET_CHECK(check_cell_count(map_.grid.size(), layer_count));
    for (const FlareSection& section : sections) {
      if (section.name == "layer") report(read_layer(section));
    }
    for (const FlareSection& section : sections) {
      if (section.name == "event" || section.name == "enemy" || section.name == "npc")
        report(read_object(section));
    }
    if (const FlareEntry* parallax = header.find("parallax_layers");
        parallax && !parallax->value.empty())
      report(read_parallax(*parallax));
    return std::move(map_);
  }

 private:
  void report(const Result<void>& outcome) {
    if (!outcome) outcome.error().write_to(job_.log);
  }

  Result<void> read_header(const FlareSection& header) {
    MapInfo& info = map_.info;
    ASSET_TRY(info.projection, flare_projection(mods_));
    ASSET_TRY(map_.grid.width, flare_side(header, "width"));
    ASSET_TRY(map_.grid.height, flare_side(header, "height"));
    const Vec2 cells = to_vec2(map_.grid.size());
    const float left = info.projection.to_screen({0, cells.y}).x;
    info.page = {left, 0, info.projection.to_screen({cells.x, 0}).x - left,
                 info.projection.to_screen(cells).y};
    info.parallax_origin = info.projection.to_screen(cells * 0.5F);
    info.properties = flare_properties(header);
    if (const FlareEntry* color = header.find("background_color")) {
      ASSET_TRY(const auto levels, flare_integers(*color, 4, "r,g,b,a"));
      const auto level = [&](int i) {
        return static_cast<std::uint8_t>(std::clamp(levels[i], 0, 255));
      };
      info.background = {level(0), level(1), level(2), level(3)};
    }
    const FlareEntry* tileset = header.find("tileset");
    if (tileset == nullptr || tileset->value.empty()) return {};
    return add_flare_tileset(*tileset, mods_, map_, job_);
  }

  // The engine leaves an undefined tile empty.
  bool use_tile(std::uint32_t id, const Place& place, std::string_view layer) {
    const auto found = map_.tiles.find(id);
    if (found != map_.tiles.end()) return found->second.used = true;
    if (id != 0 && reported_ids_.insert(id).second) {
      job_.log.warning(codes::tile_undefined, place,
                       concat("the layer ", in_quotes(layer), " has the tile id ", id,
                              ", which the tileset does not define; it is left empty"));
    }
    return false;
  }

  Result<void> read_layer(const FlareSection& section) {
    SourceLayer source{{.name = std::string(section.value("type"))}, section.place};
    const std::string& name = source.layer.name;
    if (name == "collision") source.layer.kind = LayerKind::data;
    if (name == "object") map_.actor_layer = name;
    if (const FlareEntry* format = section.find("format"); format && format->value != "dec")
      return flare_value_error(*format, "dec");
    const FlareEntry* data = section.find("data");
    const std::int64_t rows = data != nullptr ? std::ssize(data->rows) : 0;
    if (rows != map_.grid.height) {
      return Error(codes::layer_length_wrong, section.place,
                   concat("the layer ", in_quotes(name), " has ", count_of(rows, "row"),
                          ", but the map has ", map_.grid.height));
    }
    for (const auto& [line, row] : data->rows) {
      const Place place{data->place.file, line};
      const auto values = flare_values(row);
      if (std::ssize(values) != map_.grid.width) {
        return Error(
            codes::layer_length_wrong, place,
            concat("this row of the layer ", in_quotes(name), " has ",
                   count_of(std::ssize(values), "tile"), ", but the map has ", map_.grid.width));
      }
      for (const std::string_view value : values) {
        const auto id = parse_number<std::uint32_t>(value);
        if (!id || *id > max_tile_id)
          return Error(codes::layer_data_damaged, place, in_quotes(value) + " is no tile id");
        const bool kept = source.layer.kind == LayerKind::data || use_tile(*id, place, name);
        source.cells.push_back(kept ? *id : 0);
      }
    }
    map_.layers.push_back(std::move(source));
    return {};
  }

  Result<void> read_object(const FlareSection& section) {
    MapObject object{
        .id = ++objects_read_, .class_name = section.name, .shape = ObjectShape::point};
    object.properties = flare_properties(section);
    if (const FlareEntry* location = section.find("location")) {
      const bool is_cell = flare_values(location->value).size() == 2;
      ASSET_TRY(const auto cells, flare_integers(*location, is_cell ? 2 : 4, "x,y,w,h"));
      if (std::any_of(cells.begin(), cells.end(),
                      [](int n) { return n < -(1 << 20) || n > 1 << 20; }))
        return flare_value_error(*location, "cells of the map");
      object.shape = ObjectShape::rectangle;
      object.position = to_vec2({cells[0], cells[1]});
      object.size = is_cell ? Vec2{1, 1} : to_vec2({cells[2], cells[3]});
      object.points = {{}, {object.size.x, 0}, object.size, {0, object.size.y}};
    }
    for (const FlareEntry& entry : section.entries) {
      if (entry.key == "mapmod") use_placed_tiles(entry);
    }
    auto layer = std::find_if(map_.layers.begin(), map_.layers.end(), [&](const SourceLayer& each) {
      return each.layer.kind == LayerKind::objects && each.layer.name == section.name;
    });
    if (layer == map_.layers.end())
      layer = map_.layers.insert(layer, {{.name = section.name, .kind = LayerKind::objects}});
    layer->layer.objects.push_back(std::move(object));
    return {};
  }

  void use_placed_tiles(const FlareEntry& entry) {
    const auto values = flare_values(entry.value);
    for (std::size_t i = 0; i + 4 <= values.size(); i += 4) {
      if (values[i] != "collision")
        use_tile(parse_number<std::uint32_t>(values[i + 3]).value_or(0), entry.place, values[i]);
    }
  }

  Result<void> read_parallax(const FlareEntry& named) {
    ASSET_TRY(const std::filesystem::path path, mods_.require(named.value, named.place));
    ASSET_TRY(const std::vector<FlareSection> sections, mods_.read(path));
    for (const FlareSection& section : sections) {
      const FlareEntry* image = section.find("image");
      if (section.name != "layer" || image == nullptr) continue;
      ASSET_TRY(const std::filesystem::path file, mods_.require(image->value, image->place));
      ASSET_TRY(const auto picture, load_picture(file, image->place, job_));
      ASSET_TRY(const Vec2 speed, flare_factors(section.find("speed"), 1));
      ASSET_TRY(const Vec2 cells_per_tick, flare_factors(section.find("fixed_speed"), 2));
      MapLayer layer{
          .name = to_utf8(file.stem()),
          .kind = LayerKind::image,
          .offset = map_.info.parallax_origin - to_vec2(picture->pixels.size()) * 0.5F,
          .parallax = Vec2{1, 1} + speed,
          .image = add_image_tile(map_, picture),
          .repeat_x = true,
          .repeat_y = true,
          .drift = map_.info.projection.to_screen(cells_per_tick * flare_ticks_per_second),
          .backdrop = true};
      auto place = std::find_if(
          map_.layers.begin(), map_.layers.end(),
          [&](const SourceLayer& each) { return each.layer.name == section.value("map_layer"); });
      place = place == map_.layers.end() ? map_.layers.begin() : place + 1;
      while (place != map_.layers.end() && place->layer.backdrop) ++place;
      map_.layers.insert(place, {std::move(layer), section.place});
    }
    return {};
  }

  FlareMods mods_;
  Job& job_;
  SourceMap map_;
  std::set<std::uint32_t> reported_ids_;
  std::uint32_t objects_read_ = 0;
};

}  // namespace

Result<SourceMap> import_flare_map(const std::filesystem::path& path, Job& job) {
  return FlareMapReader(path, job).read(path);
}

}  // namespace asset
