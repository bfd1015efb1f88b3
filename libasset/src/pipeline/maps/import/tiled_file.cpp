#include "pipeline/maps/import/tiled_file.hpp"

#include <cmath>

#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/reference.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/maps/import/codes.hpp"

namespace asset {
namespace {

bool is_json_scalar(JsonValue value) {
  return value.kind() >= JsonKind::boolean && value.kind() <= JsonKind::string;
}

std::string format_scalar(JsonValue value) {
  if (value.kind() == JsonKind::boolean) return *value.boolean() ? "true" : "false";
  if (value.kind() != JsonKind::number) return std::string(value.string().value_or(""));
  const double number = value.number(-HUGE_VAL, HUGE_VAL).value_or(0);
  const bool whole = std::abs(number) < 1e18 && number == std::floor(number);
  return whole ? concat(static_cast<std::int64_t>(number)) : concat(number);
}

XmlElement element_at(std::string name, JsonValue value) {
  return {std::move(name), value.place().line};
}

void copy_scalar(XmlElement& element, std::string key, JsonValue value) {
  if (is_json_scalar(value)) element.attributes.emplace_back(std::move(key), format_scalar(value));
}

XmlElement typed_property_element(JsonValue entry);

// A class's members and old maps' properties have no stated type, so JSON's own is taken.
XmlElement property_element(std::string_view name, JsonValue value) {
  XmlElement property = element_at("property", value);
  property.attributes.emplace_back("name", name);
  copy_scalar(property, "value", value);
  if (value.kind() == JsonKind::boolean) property.attributes.emplace_back("type", "bool");
  if (value.kind() == JsonKind::number) property.attributes.emplace_back("type", "float");
  if (value.kind() == JsonKind::object) {
    property.attributes.emplace_back("type", "class");
    XmlElement& members = property.children.emplace_back(element_at("properties", value));
    for (const JsonValue member : value.members())
      members.children.push_back(property_element(member.key(), member));
  } else if (value.kind() == JsonKind::array) {
    property.attributes.emplace_back("type", "list");
    for (const JsonValue item : value.items()) {
      const bool is_typed = item["value"] && item["type"];
      property.children
          .emplace_back(is_typed ? typed_property_element(item) : property_element({}, item))
          .name = "item";
    }
  }
  return property;
}

XmlElement typed_property_element(JsonValue entry) {
  XmlElement property = property_element(format_scalar(entry["name"]), entry["value"]);
  if (format_scalar(entry["type"]) == "file") property.attributes.emplace_back("type", "file");
  // The members of a project's classes spell it with a capital.
  copy_scalar(property, "propertytype",
              entry[entry["propertyType"] ? "propertyType" : "propertytype"]);
  return property;
}

XmlElement properties_element(JsonValue value) {
  if (value.kind() == JsonKind::object) return std::move(property_element({}, value).children[0]);
  XmlElement properties = element_at("properties", value);
  for (const JsonValue entry : value.items())
    properties.children.push_back(typed_property_element(entry));
  return properties;
}

XmlElement class_element(JsonValue type) {
  XmlElement element = element_at("class", type);
  element.attributes.emplace_back("name", type["name"].string().value_or(""));
  element.children.push_back(properties_element(type["members"]));
  for (const JsonValue use : type["useAs"].items())
    element.children.emplace_back(element_at("use", use)).text = format_scalar(use);
  // Before version 1.9, only properties had classes.
  if (!type["useAs"]) element.children.emplace_back(element_at("use", type)).text = "property";
  return element;
}

void copy_tile_data(XmlElement& element, JsonValue data) {
  if (data.kind() != JsonKind::array) {
    element.text = format_scalar(data);
    return;
  }
  for (const JsonValue id : data.items()) {
    if (!element.text.empty()) element.text += ',';
    append(element.text, id.integer(0U, UINT32_MAX).value_or(0));
  }
}

XmlElement transcribe(std::string name, JsonValue value);

XmlElement data_element(JsonValue layer) {
  XmlElement data = element_at("data", layer["data"] ? layer["data"] : layer["chunks"]);
  const bool is_text = layer["encoding"] ? format_scalar(layer["encoding"]) != "csv"
                                         : layer["data"].kind() == JsonKind::string;
  data.attributes.emplace_back("encoding", is_text ? "base64" : "csv");
  if (is_text) copy_scalar(data, "compression", layer["compression"]);
  copy_tile_data(data, layer["data"]);
  for (const JsonValue chunk : layer["chunks"].items())
    copy_tile_data(data.children.emplace_back(transcribe("chunk", chunk)), chunk["data"]);
  return data;
}

XmlElement points_element(JsonValue points) {
  XmlElement element = element_at(std::string(points.key()), points);
  std::string text;
  for (const JsonValue point : points.items())
    text += concat(format_scalar(point["x"]), ',', format_scalar(point["y"]), ' ');
  element.attributes.emplace_back("points", text);
  return element;
}

// Before version 1.2, a tileset held its tiles, and apart from them their properties, by id.
void add_tiles_by_id(XmlElement& tileset, JsonValue tiles) {
  for (const JsonValue entry : tiles.members()) {
    const bool whole = tiles.key() == "tiles";
    XmlElement& tile = tileset.children.emplace_back(whole ? transcribe("tile", entry)
                                                           : element_at("tile", entry));
    if (!whole) tile.children.push_back(properties_element(entry));
    tile.attributes.emplace_back("id", entry.key());
  }
}

void transcribe_member(XmlElement& element, JsonValue owner, JsonValue member) {
  const std::string key(member.key());
  const auto add_each = [&](const char* name) {
    for (const JsonValue item : member.items()) element.children.push_back(transcribe(name, item));
  };
  if (key == "properties") {
    element.children.push_back(properties_element(member));
  } else if (key == "layers") {
    for (const JsonValue layer : member.items()) {
      constexpr std::string_view types[] = {"tilelayer", "objectgroup", "imagelayer", "group"};
      if (const auto type = layer.require("type").choice(types))
        element.children.push_back(
            transcribe(std::string(*type == 0 ? "layer" : types[*type]), layer));
    }
  } else if (key == "tileproperties" || (key == "tiles" && member.kind() == JsonKind::object)) {
    add_tiles_by_id(element, member);
  } else if (key == "tilesets" || key == "tiles" || key == "objects") {
    add_each(key == "tilesets" ? "tileset" : key == "tiles" ? "tile" : "object");
  } else if (key == "wangsets") {
    XmlElement& sets = element.children.emplace_back(element_at(key, member));
    for (const JsonValue set : member.items()) sets.children.push_back(transcribe("wangset", set));
  } else if (key == "colors") {
    add_each("wangcolor");
  } else if (key == "animation") {
    XmlElement& animation = element.children.emplace_back(element_at(key, member));
    for (const JsonValue frame : member.items())
      animation.children.push_back(transcribe("frame", frame));
  } else if (key == "image") {
    XmlElement& image = element.children.emplace_back(element_at(key, member));
    copy_scalar(image, "source", member);
    copy_scalar(image, "trans", owner["transparentcolor"]);
  } else if (key == "polygon" || key == "polyline") {
    element.children.push_back(points_element(member));
  } else if (key == "ellipse" || key == "point" || key == "capsule") {
    if (member.boolean() == true) element.children.push_back(element_at(key, member));
  } else if (key == "text" && member.kind() == JsonKind::object) {
    element.children.emplace_back(transcribe(key, member)).text = format_scalar(member["text"]);
  } else if (key == "tileoffset" || key == "objectgroup" || key == "object" || key == "tileset") {
    element.children.push_back(transcribe(key, member));
  } else if (key != "data" &&
             (key != "type" || element.name == "object" || element.name == "tile")) {
    copy_scalar(element, key, member);
  }
}

XmlElement transcribe(std::string name, JsonValue value) {
  XmlElement element = element_at(std::move(name), value);
  for (const JsonValue member : value.members()) {
    if (member.kind() != JsonKind::null) transcribe_member(element, value, member);
  }
  if (element.name == "layer") element.children.push_back(data_element(value));
  return element;
}

Result<XmlElement> parse_tiled_json(std::string_view text, const std::string& file,
                                    std::string_view kind) {
  ASSET_TRY(const auto document, parse_json(bytes_of(text), file, JsonSyntax::typed));
  DiagnosticList faults;
  const JsonValue root(document, faults);
  // Old files do not say what they are.
  const bool may_be = kind != "map" || root["layers"];
  // Tiled ignores the type of a world.
  const std::string stated =
      kind == "world" ? "" : format_scalar(root[root["format"] ? "format" : "type"]);
  XmlElement element =
      transcribe(!stated.empty() ? stated : std::string(may_be ? kind : "JSON"), root);
  if (faults.has_errors() && element.name == kind) return Error(faults);
  return element;
}

}  // namespace

Result<TiledFile> parse_tiled_file(const std::filesystem::path& path,
                                   std::span<const std::byte> bytes, std::string_view kind) {
  const std::string name = to_utf8(path);
  const std::string text = decode_lines(bytes);
  const bool is_json = trim(text).starts_with('{') || trim(text).starts_with('/');
  Result<XmlElement> root = is_json ? parse_tiled_json(text, name, kind) : parse_xml(bytes);
  if (!root) return root.error().in_file(name);
  if (root->name != kind) {
    return Error(codes::wrong_kind, {name},
                 concat("this is a ", in_quotes(root->name), " file, not a Tiled ", kind));
  }
  return TiledFile{name, *std::move(root)};
}

Result<TiledFile> parse_tiled_project(const std::filesystem::path& path,
                                      std::span<const std::byte> bytes) {
  const std::string name = to_utf8(path);
  const std::string text = decode_lines(bytes);
  ASSET_TRY(const auto document, parse_json(bytes_of(text), name, JsonSyntax::typed));
  DiagnosticList faults;
  const JsonValue root(document, faults);
  if (!root.expect_object()) return Error(faults);
  XmlElement project = element_at("project", root);
  project.children.push_back(properties_element(root["properties"]));
  for (const JsonValue folder : root["folders"].items())
    project.children.emplace_back(element_at("folder", folder)).text = format_scalar(folder);
  for (const JsonValue type : root["propertyTypes"].items()) {
    if (type.expect_object() && format_scalar(type["type"]) == "class")
      project.children.push_back(class_element(type));
  }
  if (faults.has_errors()) return Error(faults);
  return TiledFile{name, std::move(project)};
}

Result<TiledFile> load_tiled_file(const std::filesystem::path& path, std::string_view kind,
                                  const Place& named_at, Job& job) {
  const Result<Bytes> bytes = job.inputs.read(path);
  if (bytes) return parse_tiled_file(path, *bytes, kind);
  if (bytes.error().code() != codes::file_missing) return bytes.error();
  return Error(codes::file_missing, named_at,
               concat("the ", kind, ' ', to_utf8(path), " is missing"));
}

std::filesystem::path path_named_by(XmlValue element, std::string_view key) {
  return resolve_reference(path_from_utf8(element.place().file).parent_path(), element.text(key));
}

}  // namespace asset
