#include "preview/sources/file_content.hpp"

#include <algorithm>

#include "core/json.hpp"
#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/base/read/text_file.hpp"
#include "pipeline/base/system/disk.hpp"
#include "pipeline/picture/decode/decode_image.hpp"

namespace asset::view {
namespace {

constexpr FileContent built_atlas{Subject::sprites, false};
constexpr FileContent sprite_source{Subject::sprites, true};
constexpr FileContent built_map{Subject::map, false};
constexpr FileContent map_source{Subject::map, true};
constexpr FileContent area_file{Subject::area, false};
constexpr FileContent scene_file{Subject::scene, false};

using NamedContent = std::pair<std::string_view, FileContent>;

FileContent content_by_name(const std::filesystem::path& path) {
  constexpr NamedContent endings[] = {
      {".atlas.json", built_atlas}, {".map.json", built_map},    {".world.json", built_map},
      {".wed", area_file},          {".scene.json", scene_file}, {".tmx", map_source},
      {".tmj", map_source},         {".world", map_source},      {".ldtk", map_source},
      {".ldtkl", map_source},       {".csv", map_source}};
  const std::string name = lower_ascii(to_utf8(path.filename()));
  for (const auto& [ending, content] : endings) {
    if (name.ends_with(ending)) return content;
  }
  return {Subject::sprites, true, true};
}

FileContent content_of_json(JsonValue root, FileContent by_name) {
  constexpr NamedContent formats[] = {
      {"libasset.atlas", built_atlas}, {"libasset.pack", sprite_source},
      {"libasset.map", built_map},     {"libasset.world", built_map},
      {"libasset.depth", built_map},   {"libasset.scene", scene_file}};
  for (const auto& [format, content] : formats) {
    if (root["format"].string() == format) return content;
  }
  if (by_name.subject == Subject::scene || root["actors"] || root["map"] || root["area"])
    return scene_file;
  // Of Tiled's maps and worlds, and of LDtk's projects and levels.
  for (const std::string_view key : {"tilesets", "maps", "patterns", "defs", "layerInstances"}) {
    if (root[key]) return map_source;
  }
  // Other packers' sheets may be named as ours are.
  return root["meta"] || root["textures"] ? sprite_source : by_name;
}

// Flare's animations are also text in sections, but they have neither of these.
bool has_section_of_flare_map(std::string_view text) {
  while (!text.empty()) {
    const std::string_view line = trim(take_line(text));
    if (line == "[header]" || line == "[layer]") return true;
  }
  return false;
}

// Takes text that may be cut short. A `.tps` has `map` elements too, but not at its root.
std::string_view root_element_name(std::string_view xml) {
  while (xml.starts_with("<?") || xml.starts_with("<!")) {
    const std::size_t end = xml.find(xml.starts_with("<!--") ? "-->" : ">");
    xml.remove_prefix(std::min(xml.find('<', end), xml.size()));
  }
  return xml.empty() ? xml : xml.substr(1, xml.find_first_of(" \t\n/>") - 1);
}

std::string shell_word(const std::filesystem::path& path) {
  const std::string text = to_utf8(path);
  return text.find(' ') == std::string::npos ? text : concat('"', text, '"');
}

// These would be taken for sprites, and the importer cannot say what to run instead.
Result<void> check_can_be_shown(const std::filesystem::path& path) {
  const std::string extension = lower_ascii(to_utf8(path.extension()));
  if (extension == ".tsx" || extension == ".tsj") {
    return Error(codes::wrong_kind, {to_utf8(path)}, "a Tiled tileset is not shown by itself",
                 "give assetview a map that uses it, or its picture");
  }
  constexpr std::string_view of_tisconv[] = {".tis", ".tiz", ".tbc", ".mos",
                                             ".moz", ".mbc", ".pvrz"};
  if (std::ranges::count(of_tisconv, extension) == 0) return {};
  std::filesystem::path namesake = path;
  const auto wed = find_in_any_case(namesake.replace_extension(".wed"));
  return Error(codes::wrong_kind, {to_utf8(path)},
               concat("a ", extension, " file is not shown by itself"),
               wed && extension == ".tis"
                   ? concat("run `assetview ", shell_word(*wed), "` to see its area")
                   : concat("run `tisconv convert ", shell_word(path), " -o ",
                            shell_word(namesake.replace_extension(".png")), "` to see it"));
}

}  // namespace

Result<FileContent> content_of(const std::filesystem::path& path, FileReader& files) {
  if (is_folder(path)) return sprite_source;
  ASSET_TRY(const Bytes bytes, files.read(path));
  if (as_text(bytes).starts_with("WED ")) return area_file;
  if (image_format(bytes) != ImageFormat::unknown) return sprite_source;
  ASSET_CHECK(check_can_be_shown(path));
  const FileContent by_name = content_by_name(path);
  constexpr std::size_t start_bytes = 1 << 16;
  const std::string decoded =
      decode_lines(std::span(bytes).first(std::min(bytes.size(), start_bytes)));
  const std::string_view start = trim(decoded);
  if (start.starts_with('<')) return root_element_name(start) == "map" ? map_source : by_name;
  if (!start.starts_with('{') && !start.starts_with('/'))
    return has_section_of_flare_map(start) ? map_source : by_name;
  const Result<JsonDocument> document = parse_json(bytes, {}, JsonSyntax::typed);
  DiagnosticList ignored;
  return document ? content_of_json({*document, ignored}, by_name) : by_name;
}

std::string_view to_string(Subject subject) {
  constexpr std::string_view nouns[] = {"a file of sprites", "a map", "an area", "a scene"};
  return nouns[static_cast<int>(subject)];
}

}  // namespace asset::view
