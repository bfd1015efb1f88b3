#include "pipeline/infinity/convert/export_manifest.hpp"

#include <algorithm>
#include <asset/core/codes.hpp>

#include "core/inflate.hpp"
#include "core/json.hpp"
#include "core/limits.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "infinity/tis_format.hpp"
#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/base/read/base64.hpp"
#include "pipeline/infinity/tileset/codes.hpp"

namespace asset {
namespace {

constexpr int export_version = 1;
// Lengths are multiples of this, so that they scale by an eighth.
constexpr std::int32_t length_unit_px = 8;

Json picture_json(const ExportedPicture& picture) {
  std::vector<Json> slots;
  slots.reserve(picture.sheet.slots.size());
  for (const auto& tile : picture.sheet.slots) slots.push_back(tile ? Json(*tile) : Json::null());
  JsonObject object;
  object.add("file", picture.file)
      .add("size", picture.size)
      .add("origin", picture.sheet.origin)
      .add("spacing", picture.sheet.spacing_px)
      .add("columns", picture.sheet.columns);
  if (picture.crc32) object.add("crc32", *picture.crc32);
  if (picture.secondary) object.add("secondary", true);
  std::vector<Json> repeats;
  repeats.reserve(picture.repeats.size());
  for (const auto& [slot, tile] : picture.repeats)
    repeats.push_back(Json::list(std::vector{Json(slot), Json(tile)}));
  if (!repeats.empty()) object.add("repeats", Json::list(repeats));
  return object.add("tiles", Json::list(slots));
}

std::string read_file_name(JsonValue value) {
  const auto name = value.string();
  if (name && (!stays_in_folder(*name) || name->find_first_of("/\\") != std::string_view::npos))
    value.report(codes::unsafe_path, in_quotes(*name) + " is not a file in this folder");
  return std::string(name.value_or(""));
}

ExportedPicture read_picture(JsonValue object, const ExportManifest& manifest,
                             std::vector<bool>& seen) {
  constexpr std::int32_t most = limits::image_side;
  ExportedPicture picture{read_file_name(object.require("file"))};
  const auto size =
      object.require("size").tuple<std::int32_t, 2>(1, most).value_or(std::array{most, most});
  const auto origin =
      object.require("origin").tuple<std::int32_t, 2>(0, most).value_or(std::array{0, 0});
  picture.size = {size[0], size[1]};
  picture.secondary = object["secondary"].boolean().value_or(false);
  picture.crc32 = object["crc32"].integer<std::uint32_t>(0, UINT32_MAX);
  for (const JsonValue repeat : object["repeats"].items()) {
    if (const auto pair = repeat.tuple<std::int32_t, 2>(0, INT32_MAX))
      picture.repeats[(*pair)[0]] = (*pair)[1];
  }
  TileSheet& sheet = picture.sheet;
  sheet.origin = {origin[0], origin[1]};
  sheet.spacing_px = object.require("spacing").integer(0, 1024).value_or(0);
  sheet.columns = object.require("columns").integer(1, most).value_or(1);
  for (const JsonValue slot : object.require("tiles").items()) {
    const auto tile = slot.kind() == JsonKind::null
                          ? std::nullopt
                          : slot.integer<std::uint32_t>(0, manifest.tile_count - 1);
    if (tile && seen[*tile])
      slot.report(codes::json_bad_value, concat("tile ", *tile, " has two places"));
    if (tile) seen[*tile] = true;
    sheet.slots.push_back(tile);
  }
  const auto fits = [&](std::int64_t start, std::int64_t count, std::int32_t length) {
    return start + count * (manifest.tile_px + sheet.spacing_px) - sheet.spacing_px <= length &&
           start % length_unit_px == 0 && length % length_unit_px == 0;
  };
  if (!fits(sheet.origin.x, sheet.columns, picture.size.width) ||
      !fits(sheet.origin.y, sheet.rows(), picture.size.height) ||
      sheet.spacing_px % length_unit_px != 0) {
    object.report(codes::json_bad_value,
                  "its tiles leave the picture, or a length is no multiple of 8");
  }
  if (picture.secondary) {
    const auto grid = [](const ExportedPicture& of) {
      return std::tuple(of.size, of.sheet.origin, of.sheet.spacing_px, of.sheet.columns,
                        of.sheet.slots.size());
    };
    if (manifest.pictures.empty() || manifest.pictures.back().secondary ||
        grid(manifest.pictures.back()) != grid(picture))
      object.report(codes::json_bad_value,
                    "a secondary picture must follow a primary one of its grid");
  }
  return picture;
}

void read_mask(JsonValue object, ExportManifest& manifest) {
  const auto tile = object.require("tile").integer<std::uint32_t>(0, manifest.tile_count - 1);
  const auto flags = from_base64(object.require("flags").string().value_or(""));
  Bytes inflated(static_cast<std::size_t>(manifest.tile_px) * manifest.tile_px);
  if (!flags || !inflate_zlib(*flags, inflated))
    object.report(codes::json_bad_value, "its flags are damaged", "export the tileset again");
  if (tile && flags)
    manifest.masks[*tile] = {*flags, object["primaryCrc32"].integer<std::uint32_t>(0, UINT32_MAX)};
}

ExportManifest read_export(JsonValue root) {
  ExportManifest manifest;
  if (!expect_format(root, "tileset", export_version, JsonSyntax::strict)) return manifest;
  const auto side = root.require("tileSize").integer(64, 512);
  if (side && !infinity::is_tile_size(*side))
    root["tileSize"].report_expected("64, 128, 256 or 512");
  const auto count = root.require("tiles").integer<std::uint32_t>(1, limits::frames);
  if (!side || !count) return manifest;
  manifest.tile_px = *side;
  manifest.tile_count = *count;
  if (const JsonValue wed = root["wed"]; wed.expect_object()) {
    manifest.wed = read_file_name(wed.require("file"));
    manifest.wed_crc32 = wed.require("crc32").integer<std::uint32_t>(0, UINT32_MAX).value_or(0);
  }
  manifest.source_crc32 = root["sourceCrc32"].integer<std::uint32_t>(0, UINT32_MAX);
  manifest.columns = root["columns"].integer(1, int{UINT16_MAX});
  std::vector<bool> seen(*count);
  for (const JsonValue picture : root.require("pictures").items()) {
    if (picture.expect_object()) manifest.pictures.push_back(read_picture(picture, manifest, seen));
  }
  std::vector<std::uint32_t> lacking;
  for (std::uint32_t tile = 0; tile < *count; ++tile) {
    if (!seen[tile]) lacking.push_back(tile);
  }
  if (!lacking.empty()) {
    root["pictures"].report(codes::json_bad_value, "no picture has " + list_of("tile", lacking),
                            "export the tileset again");
  }
  for (const JsonValue mask : root["masks"].items()) {
    if (mask.expect_object()) read_mask(mask, manifest);
  }
  return manifest;
}

}  // namespace

std::string format_export_manifest(const ExportManifest& manifest) {
  JsonObject root;
  root.add("format", "libasset.tileset").add("version", export_version);
  root.add_line("tileSize", manifest.tile_px, 1).add("tiles", manifest.tile_count);
  if (manifest.source_crc32) root.add("sourceCrc32", *manifest.source_crc32);
  if (!manifest.wed.empty())
    root.add_line("wed", JsonObject().add("file", manifest.wed).add("crc32", manifest.wed_crc32),
                  1);
  if (manifest.columns) root.add_line("columns", *manifest.columns, 1);
  std::vector<Json> pictures, masks;
  for (const ExportedPicture& picture : manifest.pictures)
    pictures.push_back(picture_json(picture));
  for (const auto& [tile, mask] : manifest.masks) {
    JsonObject object;
    object.add("tile", tile);
    if (mask.primary_crc32) object.add("primaryCrc32", *mask.primary_crc32);
    masks.push_back(object.add("flags", to_base64(mask.flags)));
  }
  root.add_line("pictures", Json::list_by_line(pictures, 2), 1);
  return Json(root.add_line("masks", Json::list_by_line(masks, 2), 1)).text() + '\n';
}

Result<ExportManifest> parse_export_manifest(std::span<const std::byte> bytes) {
  ASSET_TRY(const JsonDocument document, parse_json(bytes, {}, JsonSyntax::strict));
  DiagnosticList faults;
  ExportManifest manifest = read_export(JsonValue(document, faults));
  if (faults.has_errors()) return Error(faults);
  return manifest;
}

std::uint32_t visible_crc32(Image tile) {
  std::replace_if(tile.pixels().begin(), tile.pixels().end(), is_hole, Rgba{});
  return pixel_crc32(tile);
}

}  // namespace asset
