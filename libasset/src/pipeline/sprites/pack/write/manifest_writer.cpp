#include "pipeline/sprites/pack/write/manifest_writer.hpp"

#include <algorithm>

#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/picture/pixels/restore_frame.hpp"
#include "sprite/page_files.hpp"

namespace asset {
namespace {

// Whether `image` alone does not say all.
bool needs_file_list(const std::vector<PageFile>& files) {
  if (files.size() != 1) return !files.empty();
  const PageFile& only = files.front();
  return !is_png(only) && !only.image.ends_with('.' + only.format);
}

bool needs_version_2(const Page& page) {
  return needs_file_list(page.files) || page.mipmaps > 0 || !page.companions.empty();
}

int lowest_version(const Manifest& manifest) {
  if (has_cut_frames(manifest.frames)) return 3;
  return std::ranges::any_of(manifest.pages, needs_version_2) ? 2 : 1;
}

void add_file_list(JsonObject& json, const std::vector<PageFile>& files) {
  if (!needs_file_list(files)) return;
  std::vector<Json> entries;
  for (const PageFile& file : files) {
    JsonObject entry;
    entry.add("image", file.image).add("format", file.format);
    if (file.crc32) entry.add("crc32", *file.crc32);
    entries.push_back(entry);
  }
  json.add("files", Json::list_by_line(entries, 3));
}

Json page_json(const Page& page) {
  JsonObject json;
  json.add("image", page.image).add("width", page.size.width).add("height", page.size.height);
  if (page.crc32) json.add("crc32", *page.crc32);
  if (const auto& layout = page.layout) {
    json.add("layout", JsonObject()
                           .add("frameWidth", layout->frame_width)
                           .add("frameHeight", layout->frame_height)
                           .add("columns", layout->columns)
                           .add("rows", layout->rows)
                           .add("frameSpacing", layout->frame_spacing)
                           .add("sheetBorder", layout->sheet_border));
  }
  if (page.mipmaps > 0) json.add("mipmaps", page.mipmaps);
  add_file_list(json, page.files);
  if (page.companions.empty()) return json;
  JsonObject companions;
  for (const auto& [name, files] : page.companions) {
    JsonObject image;
    image.add("image", files.front().image);
    if (files.front().crc32) image.add("crc32", *files.front().crc32);
    add_file_list(image, files);
    companions.add(name, image);
  }
  json.add_line("companions", companions, 3);
  return json;
}

JsonObject piece_json(const FramePiece& piece) {
  JsonObject json;
  json.add("page", piece.page).add("rect", piece.rect).add("offset", piece.offset);
  return json;
}

Json frame_json(const Frame& frame) {
  JsonObject json;
  if (frame.pieces.empty()) {
    json = piece_json({frame.page, frame.rect, frame.offset});
  } else {
    std::vector<Json> pieces;
    pieces.reserve(frame.pieces.size());
    for (const FramePiece& piece : frame.pieces) pieces.push_back(piece_json(piece));
    json.add("pieces", Json::list(pieces));
  }
  json.add("size", frame.size);
  if (frame.rotated) json.add("rotated", true);
  if (frame.flip_x) json.add("flipX", true);
  if (frame.flip_y) json.add("flipY", true);
  if (frame.cell) json.add("cell", *frame.cell);
  if (frame.anchor) json.add("anchor", *frame.anchor);
  if (const auto& sides = frame.nine_slice)
    json.add("nineSlice", Json::list({sides->left, sides->top, sides->right, sides->bottom}));
  JsonObject boxes;
  for (const auto& [name, box] : frame.boxes)
    boxes.add(name, Json::list({box.x, box.y, box.width, box.height}));
  if (!boxes.empty()) json.add("boxes", boxes);
  JsonObject points;
  for (const auto& [name, point] : frame.points) points.add(name, point);
  if (!points.empty()) json.add("points", points);
  return json;
}

Json track_json(const ClipTrack& track, const std::vector<Frame>& frames, int indent) {
  std::vector<Json> entries;
  entries.reserve(track.frames.size());
  for (const ClipFrame& entry : track.frames) {
    entries.push_back(JsonObject()
                          .add("frame", frames[static_cast<std::size_t>(entry.frame)].name)
                          .add("durationMs", static_cast<double>(entry.duration_us) / 1000));
  }
  return Json::list_by_line(entries, indent);
}

Json clip_json(const Clip& clip, const std::vector<Frame>& frames) {
  JsonObject json;
  json.add("mode", to_string(clip.mode));
  if (clip.reverse) json.add("reverse", true);
  if (clip.repeat != 0) json.add("repeat", clip.repeat);
  if (clip.anchor) json.add("anchor", *clip.anchor);
  JsonObject directions;
  for (const ClipTrack& track : clip.tracks) {
    if (track.direction)
      directions.add_line(to_string(*track.direction), track_json(track, frames, 4), 3);
  }
  if (directions.empty()) {
    json.add("frames", track_json(clip.tracks.front(), frames, 3));
  } else {
    json.add("directions", directions);
  }
  std::vector<Json> markers;
  markers.reserve(clip.markers.size());
  for (const Marker& marker : clip.markers)
    markers.push_back(JsonObject().add("name", marker.name).add("frame", marker.frame));
  if (!markers.empty()) json.add_line("markers", Json::list(markers), 3);
  return json;
}

Json kerning_json(std::span<const KerningPair> pairs) {
  std::vector<Json> rows;
  while (!pairs.empty()) {
    const std::uint32_t left = pairs.front().left;
    std::vector<Json> rights, shifts;
    for (; !pairs.empty() && pairs.front().left == left; pairs = pairs.subspan(1)) {
      rights.emplace_back(std::uint32_t{pairs.front().right});
      shifts.emplace_back(pairs.front().shift_px);
    }
    rows.push_back(JsonObject()
                       .add("left", left)
                       .add("right", Json::list(rights))
                       .add("shifts", Json::list(shifts)));
  }
  return Json::list_by_line(rows, 4);
}

Json font_json(const Font& font, const std::vector<Frame>& frames) {
  std::vector<Json> glyphs;
  for (const Glyph& glyph : font.glyphs) {
    JsonObject json;
    json.add("code", std::uint32_t{glyph.code_point}).add("advance", glyph.advance_px);
    if (glyph.frame) json.add("frame", frames[static_cast<std::size_t>(*glyph.frame)].name);
    glyphs.push_back(json);
  }
  return JsonObject()
      .add("size", font.size_px)
      .add("ascent", font.ascent_px)
      .add("descent", font.descent_px)
      .add("lineHeight", font.line_height_px)
      .add_line("glyphs", Json::list_by_line(glyphs, 4), 3)
      .add_line("kerning", kerning_json(font.kerning), 3);
}

template <class Named, class Format>
JsonObject lines_by_name(const std::vector<Named>& items, const Workers& workers, Format format) {
  constexpr std::size_t a_part = 128;
  std::vector<JsonObject> parts((items.size() + a_part - 1) / a_part);
  workers.for_each(parts.size(), [&](std::size_t part) {
    for (std::size_t i = part * a_part; i < std::min(items.size(), (part + 1) * a_part); ++i)
      parts[part].add_line(items[i].name, format(items[i]), 2);
  });
  JsonObject all;
  for (const JsonObject& part : parts) all.add_all(part);
  return all;
}

Json map_tiles_json(const MapTiles& tiles) {
  JsonObject json;
  json.add("extrude", tiles.extrude);
  for (const auto& [key, names] : {std::pair{"frames", &tiles.frames}, {"clips", &tiles.clips}}) {
    if (!names->empty())
      json.add_line(key, Json::list_by_line({names->begin(), names->end()}, 3), 2);
  }
  return json;
}

}  // namespace

std::string format_manifest(const Manifest& manifest, std::span<const NamedFile> exports,
                            const Workers& workers, const ManifestNotes& notes) {
  std::vector<Json> pages;
  pages.reserve(manifest.pages.size());
  for (const Page& page : manifest.pages) pages.push_back(page_json(page));
  const JsonObject frames = lines_by_name(manifest.frames, workers, frame_json);
  const JsonObject clips = lines_by_name(
      manifest.clips, workers, [&](const Clip& clip) { return clip_json(clip, manifest.frames); });

  JsonObject root;
  root.add("format", "libasset.atlas").add("version", lowest_version(manifest));
  if (notes.needs_recipe) root.add("needsRecipe", true);
  if (manifest.premultiplied) root.add("premultiplied", true);
  if (manifest.scale != 1) root.add("scale", manifest.scale);
  root.add_line("pages", Json::list_by_line(pages, 2), 1)
      .add_line("frames", frames, 1)
      .add_line("clips", clips, 1);
  JsonObject fonts;
  for (const Font& font : manifest.fonts)
    fonts.add_line(font.name, font_json(font, manifest.frames), 2);
  if (!fonts.empty()) root.add_line("fonts", fonts, 1);
  std::vector<Json> machines;
  for (const PackedMachine& machine : manifest.machines) {
    JsonObject json;
    json.add("name", machine.name);
    if (!machine.clip_prefix.empty()) json.add("clipPrefix", machine.clip_prefix);
    machines.push_back(json.add("file", machine.file));
  }
  if (!machines.empty()) root.add_line("machines", Json::list_by_line(machines, 2), 1);
  if (!notes.map_tiles.empty()) root.add_line("mapTiles", map_tiles_json(notes.map_tiles), 1);
  std::vector<Json> files;
  for (const NamedFile& file : exports) {
    JsonObject json;
    json.add("file", file.name);
    if (file.crc32) json.add("crc32", *file.crc32);
    files.push_back(json);
  }
  if (!files.empty()) root.add_line("exports", Json::list_by_line(files, 2), 1);
  return Json(root).text() + '\n';
}

}  // namespace asset
