// Starling's and Sparrow's XML: one file for each page.

#include <algorithm>

#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/sprites/export/codes.hpp"
#include "pipeline/sprites/export/flat_clips.hpp"

namespace asset {
namespace {

std::string xml_attribute(std::string_view key, std::string_view value) {
  std::string text = concat(' ', key, "=\"");
  for (const char letter : value) {
    const bool is_markup = std::string_view("&<>\"\t\n\r").find(letter) != std::string_view::npos;
    text += is_markup ? concat("&#", int{letter}, ';') : concat(letter);
  }
  return text + '"';
}

void check_xml_name(std::string_view name, const ExportSource& source, LogSink& log) {
  const auto is_forbidden = [](unsigned char letter) {
    return letter < ' ' && letter != '\t' && letter != '\n' && letter != '\r';
  };
  if (std::ranges::none_of(name, is_forbidden)) return;
  log.error(
      codes::name_refused, source.place,
      concat("XML cannot hold the name ", in_quotes(name), ", which has a control character"));
}

std::string sub_texture(const Frame& frame, std::optional<Vec2> anchor) {
  std::string text = "  <SubTexture" + xml_attribute("name", frame.name);
  const auto add = [&](std::string_view key, const Json& value) {
    text += xml_attribute(key, value.text());
  };
  add("x", frame.rect.x);
  add("y", frame.rect.y);
  add("width", frame.rect.width);
  add("height", frame.rect.height);
  if (frame.trimmed_rect().size() != frame.size) {
    add("frameX", -frame.offset.x);
    add("frameY", -frame.offset.y);
    add("frameWidth", frame.size.width);
    add("frameHeight", frame.size.height);
  }
  if (anchor) {
    add("pivotX", anchor->x);
    add("pivotY", anchor->y);
  }
  if (frame.rotated) add("rotated", true);
  return text + "/>\n";
}

}  // namespace

ExportedFiles export_starling(const ExportSource& source, Job& job) {
  const Manifest& atlas = source.atlas;
  const auto anchors = stated_anchors_by_frame(atlas);
  std::vector<std::string> frames_on(atlas.pages.size());
  for (const std::size_t id : frames_in_natural_order(atlas)) {
    const Frame& frame = atlas.frames[id];
    check_xml_name(frame.name, source, job.log);
    frames_on[frame.page] += sub_texture(frame, anchors[id]);
  }
  ExportedFiles files;
  for (std::size_t page = 0; page < atlas.pages.size(); ++page) {
    check_xml_name(source.image_of(page), source, job.log);
    files.push_back({source.data_file(".xml", page),
                     concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<TextureAtlas",
                            xml_attribute("imagePath", source.image_of(page)), ">\n",
                            frames_on[page], "</TextureAtlas>\n")});
  }
  return files;
}

}  // namespace asset
