#include "sprite/manifest.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>
#include <asset/sprite/codes.hpp>

#include "core/limits.hpp"
#include "core/text.hpp"
#include "sprite/manifest_fields.hpp"
#include "sprite/named_list.hpp"

namespace asset {
namespace {

constexpr std::int32_t max_px = limits::image_side;

bool within_frame_limit(JsonValue list, std::size_t count) {
  if (count <= limits::frames) return true;
  list.report(codes::over_limit, concat(count, " frames exceed the limit of ", limits::frames));
  return false;
}

std::optional<SheetLayout> read_layout(JsonValue object, Size page) {
  if (!object.expect_object()) return std::nullopt;
  const auto field = [&](std::string_view key, std::uint32_t least) {
    return object.require(key).integer<std::uint32_t>(least, max_px).value_or(least);
  };
  const SheetLayout layout{field("frameWidth", 1),   field("frameHeight", 1),
                           field("columns", 1),      field("rows", 1),
                           field("frameSpacing", 0), field("sheetBorder", 0)};
  const auto needed = [&](std::int64_t count, std::int64_t length) {
    return 2 * std::int64_t{layout.sheet_border} + count * length +
           (count - 1) * layout.frame_spacing;
  };
  const std::int64_t width = needed(layout.columns, layout.frame_width);
  const std::int64_t height = needed(layout.rows, layout.frame_height);
  if (page.area() != 0 && (width > page.width || height > page.height)) {
    object.report(codes::layout_does_not_fit, concat("the layout needs ", width, " x ", height,
                                                     " px, but the page is ", page, " px"));
  }
  return layout;
}

std::string read_file_name(JsonValue value) {
  const auto name = value.string();
  if (name && !stays_in_folder(*name))
    value.report(codes::unsafe_path, in_quotes(*name) + " is not a file in the manifest's folder");
  return std::string(name.value_or(""));
}

// Reads `image` and `crc32`, and the list `files` that an image in several formats also has.
std::vector<PageFile> read_page_files(JsonValue object) {
  const auto read = [](JsonValue entry, PageFile& file) {
    file.image = read_file_name(entry.require("image"));
    file.crc32 = entry["crc32"].integer<std::uint32_t>(0, UINT32_MAX);
  };
  const auto entries = object["files"].items();
  std::vector<PageFile> files(std::max<std::size_t>(entries.size(), 1));
  PageFile& first = files.front();
  read(object, first);
  first.format = first.image.ends_with(".webp")  ? "webp"
                 : first.image.ends_with(".jpg") ? "jpg"
                                                 : "png";
  PageFile* file = files.data();
  for (const JsonValue entry : entries) {
    if (entry.expect_object()) {
      if (file == &first && entry["image"].string() != first.image)
        entry.report(codes::json_bad_value, "the first file must be the page's image");
      read(entry, *file);
      file->format = entry.require("format").string().value_or("");
    }
    ++file;
  }
  return files;
}

// A page that cannot be read keeps a size of 0, so that its frames add no faults of their own.
Page read_page_entry(JsonValue object) {
  Page page;
  if (!object.expect_object()) return page;
  page.files = read_page_files(object);
  page.image = page.files.front().image;
  page.crc32 = page.files.front().crc32;
  page.size = {object.require("width").integer(1, max_px).value_or(0),
               object.require("height").integer(1, max_px).value_or(0)};
  page.mipmaps = object["mipmaps"].integer(0, limits::mipmaps).value_or(0);
  for (const JsonValue image : object["companions"].members()) {
    if (!is_companion_name(image.key()))
      image.report(codes::json_bad_value, "a companion's name has only a to z, 0 to 9 and _");
    if (image.expect_object())
      page.companions.push_back({std::string(image.key()), read_page_files(image)});
  }
  sort_by_name(page.companions);
  page.layout = read_layout(object["layout"], page.size);
  return page;
}

void check_cell(JsonValue object, const Frame& frame, const Page& page) {
  if (!page.layout) {
    if (frame.cell)
      object.report(codes::frame_not_its_cell, "it has a cell, but its page no layout");
    return;
  }
  if (!object.require("cell") || !frame.cell) return;
  const auto cell = frame_rect(*page.layout, *frame.cell, page.size);
  if (!cell) {
    object.report(cell.error().code(), concat("its page has no cell ", *frame.cell));
  } else if (*cell != frame.rect) {
    object.report(codes::frame_not_its_cell,
                  concat("its rect is ", frame.rect, ", but cell ", *frame.cell, " is ", *cell));
  }
}

// Reads where a whole frame or one piece lies. Returns nothing unless it is on its page.
std::optional<FramePiece> read_piece(JsonValue object, const std::vector<Page>& pages) {
  const auto page = object.require("page").integer<std::uint32_t>(0, UINT32_MAX);
  const auto rect = object.require("rect").tuple<std::int32_t, 4>(0, max_px);
  const auto offset = object.require("offset").tuple<std::int32_t, 2>(0, max_px);
  if (!page || !rect || !offset) return std::nullopt;
  const FramePiece piece{
      *page, {(*rect)[0], (*rect)[1], (*rect)[2], (*rect)[3]}, {(*offset)[0], (*offset)[1]}};
  if (piece.page >= pages.size()) {
    object.report(codes::frame_outside_page,
                  concat("it is on page ", piece.page, ", but the atlas has ",
                         count_of(std::ssize(pages), "page")));
  } else if (const Size size = pages[piece.page].size; size.area() != 0) {
    if (!piece.rect.empty() && contains(rect_at({}, size), piece.rect)) return piece;
    object.report(codes::frame_outside_page,
                  concat("its rect ", piece.rect, " is empty or leaves its page of ", size, " px"));
  }
  return std::nullopt;
}

Rect place_on_canvas(const FramePiece& piece) { return rect_at(piece.offset, piece.rect.size()); }

void read_pieces(JsonValue object, const std::vector<Page>& pages, Frame& frame) {
  if (object["page"] || object["rect"] || object["offset"] || frame.rotated || frame.flip_x ||
      frame.flip_y || frame.cell) {
    object.report(codes::pieces_invalid,
                  "a frame with pieces has no page, rect, offset, rotated, flipX, flipY or cell");
  }
  const JsonValue list = object["pieces"];
  const auto items = list.items();
  if (list.kind() != JsonKind::array) return;
  if (items.empty() || items.size() > limits::frame_pieces) {
    return list.report(
        items.empty() ? codes::pieces_invalid : codes::over_limit,
        concat("it has ", items.size(), " pieces, but needs 1 to ", limits::frame_pieces));
  }
  std::vector<FramePiece> pieces(items.size());
  auto next = pieces.begin();
  for (const JsonValue item : items) {
    const auto piece = item.expect_object() ? read_piece(item, pages) : std::nullopt;
    if (!piece) return;
    for (auto other = pieces.begin(); other != next; ++other) {
      if (intersection(place_on_canvas(*other), place_on_canvas(*piece)).empty()) continue;
      return item.report(codes::pieces_invalid,
                         concat("it overlaps piece ", other - pieces.begin(), " on the canvas"));
    }
    *next++ = *piece;
  }
  set_pieces(frame, std::move(pieces));
}

Frame read_frame(JsonValue object, const std::vector<Page>& pages) {
  Frame frame{std::string(object.key())};
  if (!object.expect_object()) return frame;
  frame.rotated = object["rotated"].boolean().value_or(false);
  frame.flip_x = object["flipX"].boolean().value_or(false);
  frame.flip_y = object["flipY"].boolean().value_or(false);
  frame.cell = object["cell"].integer<std::uint32_t>(0, UINT32_MAX);
  if (object["pieces"]) {
    read_pieces(object, pages, frame);
  } else if (const auto whole = read_piece(object, pages)) {
    frame.page = whole->page;
    frame.rect = whole->rect;
    frame.offset = whole->offset;
  }
  const auto size = object.require("size").tuple<std::int32_t, 2>(1, max_px);
  frame.anchor = read_vec2(object["anchor"]);
  read_frame_geometry(object, frame);
  if (frame.rect.empty() || !size) return frame;
  frame.size = {(*size)[0], (*size)[1]};
  check_cell(object, frame, pages[frame.page]);
  if (!contains(rect_at({}, frame.size), frame.trimmed_rect())) {
    object.report(codes::frame_outside_page, concat("its texels at ", frame.trimmed_rect(),
                                                    " leave its canvas of ", frame.size, " px"));
  }
  if (frame.nine_slice) {
    const std::string fault = nine_slice_fault(*frame.nine_slice, frame.size);
    if (!fault.empty()) object.report(codes::nine_slice_too_large, fault);
  }
  return frame;
}

std::vector<ClipFrame> read_track(JsonValue list, const std::vector<Frame>& frames) {
  const auto items = list.items();
  if (list.kind() == JsonKind::array && items.empty()) {
    list.report(codes::clip_invalid, "the clip has no frames");
  }
  std::vector<ClipFrame> track;
  if (!within_frame_limit(list, items.size())) return track;
  track.reserve(items.size());
  std::size_t likely = 0;  // A clip's frames are mostly numbered in order.
  for (const JsonValue item : items) {
    ClipFrame& entry = track.emplace_back();
    if (!item.expect_object()) continue;
    entry.duration_us = read_duration_us(item.require("durationMs")).value_or(1);
    entry.frame = read_frame_name(item.require("frame"), frames, likely).value_or(FrameId{});
    likely = static_cast<std::size_t>(entry.frame) + 1;
  }
  return track;
}

Clip read_clip(JsonValue object, const std::vector<Frame>& frames) {
  Clip clip{std::string(object.key())};
  if (!object.expect_object()) return clip;
  if (const JsonValue directions = object["directions"]) {
    const auto members = directions.members();
    if (members.empty() || object["frames"]) {
      object.report(codes::clip_invalid, "a clip needs either frames or at least one direction");
    }
    for (const JsonValue member : members) {
      clip.tracks.push_back({read_direction_key(member), read_track(member, frames)});
    }
    sort_by_key(clip.tracks, [](const ClipTrack& track) { return track.direction; });
  } else {
    clip.tracks.push_back({std::nullopt, read_track(object.require("frames"), frames)});
  }
  clip.anchor = read_vec2(object["anchor"]);
  read_clip_playback(object, clip);
  return clip;
}

}  // namespace

void set_pieces(Frame& frame, std::vector<FramePiece> pieces) {
  Point low = pieces.front().offset;
  Point high = low;
  for (const FramePiece& piece : pieces) {
    const Rect place = place_on_canvas(piece);
    low = {std::min(low.x, place.x), std::min(low.y, place.y)};
    high = {std::max(high.x, place.right()), std::max(high.y, place.bottom())};
  }
  frame.page = pieces.front().page;
  frame.rect = {0, 0, high.x - low.x, high.y - low.y};
  frame.offset = low;
  frame.pieces = std::move(pieces);
}

Manifest read_manifest(JsonValue root) {
  Manifest manifest;
  if (!expect_format(root, "atlas", manifest_version, JsonSyntax::strict)) return manifest;
  manifest.premultiplied = root["premultiplied"].boolean().value_or(false);
  manifest.scale = static_cast<float>(root["scale"].number(1e-6, 1e6).value_or(1));
  for (const JsonValue page : root.require("pages").items()) {
    manifest.pages.push_back(read_page_entry(page));
  }
  const auto frames = root.require("frames").members();
  if (!within_frame_limit(root["frames"], frames.size())) return manifest;
  manifest.frames.reserve(frames.size());
  for (const JsonValue frame : frames) manifest.frames.push_back(read_frame(frame, manifest.pages));
  sort_by_name(manifest.frames);
  for (const JsonValue clip : root["clips"].members()) {
    manifest.clips.push_back(read_clip(clip, manifest.frames));
  }
  sort_by_name(manifest.clips);
  for (const JsonValue font : root["fonts"].members()) {
    manifest.fonts.push_back(read_font(font, manifest.frames));
  }
  sort_by_name(manifest.fonts);
  for (const JsonValue machine : root["machines"].items()) {
    if (!machine.expect_object()) continue;
    manifest.machines.push_back({std::string(machine.require("name").string().value_or("")),
                                 std::string(machine["clipPrefix"].string().value_or("")),
                                 read_file_name(machine.require("file"))});
  }
  return manifest;
}

}  // namespace asset
