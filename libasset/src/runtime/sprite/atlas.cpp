#include <asset/core/codes.hpp>
#include <asset/sprite/atlas.hpp>
#include <asset/sprite/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "image/image_ops.hpp"
#include "image/png.hpp"
#include "sprite/atlas_storage.hpp"
#include "sprite/named_list.hpp"
#include "sprite/page_checks.hpp"

namespace asset {
namespace {

Result<Bytes> read_file(const std::filesystem::path& path, const LoadOptions& options) {
  return options.files != nullptr ? options.files->read(path) : DiskFileReader().read(path);
}

}  // namespace

Atlas make_atlas(Manifest&& checked) {
  Atlas atlas;
  atlas.storage_ = new AtlasStorage(std::move(checked));
  atlas.owner_ = SharedOwner(atlas.storage_);
  const Manifest& manifest = atlas.storage_->manifest;
  atlas.pages_ = manifest.pages;
  atlas.frames_ = manifest.frames;
  atlas.clips_ = manifest.clips;
  atlas.fonts_ = manifest.fonts;
  atlas.premultiplied_ = manifest.premultiplied;
  atlas.scale_ = manifest.scale;
  return atlas;
}

Result<FrameId> Atlas::find_frame(std::string_view name) const {
  if (const auto index = find_by_name(frames_, name)) return FrameId{*index};
  return Error(codes::unknown_frame, {}, "no frame is named " + in_quotes(name),
               suggest_name(frames_, name));
}

Result<ClipId> Atlas::find_clip(std::string_view name) const {
  if (const auto index = find_by_name(clips_, name)) return ClipId{*index};
  return Error(codes::unknown_clip, {}, "no clip is named " + in_quotes(name),
               suggest_name(clips_, name));
}

Result<FontId> Atlas::find_font(std::string_view name) const {
  if (const auto index = find_by_name(fonts_, name)) return FontId{*index};
  return Error(codes::unknown_font, {}, "no font is named " + in_quotes(name),
               suggest_name(fonts_, name));
}

Result<Atlas> parse_atlas(std::span<const std::byte> manifest, std::string_view file) {
  ASSET_TRY(const auto document, parse_json(manifest, std::string(file), JsonSyntax::strict));
  DiagnosticList faults;
  Manifest read = read_manifest(JsonValue(document, faults));
  if (faults.has_errors()) return Error(faults);
  return make_atlas(std::move(read));
}

bool is_web_page(const Page& page) {
  return page.image.ends_with(".webp") || page.image.ends_with(".jpg");
}

Result<void> check_page_size(const Page& page, Size found, const std::filesystem::path& manifest) {
  if (found == page.size) return {};
  return Error(codes::page_size_mismatch,
               {to_utf8(manifest.parent_path() / path_from_utf8(page.image))},
               concat("the page is ", found, " px, but ", to_utf8(manifest.filename()), " states ",
                      page.size));
}

Result<Image> read_page(const Page& page, const std::filesystem::path& manifest,
                        const LoadOptions& options) {
  const std::filesystem::path path = manifest.parent_path() / path_from_utf8(page.image);
  if (is_web_page(page)) {
    return Error(
        codes::wrong_kind, {to_utf8(path)}, "the runtime loads PNG pages only",
        "pack with --format png or png8, or call parse_atlas and decode the pages yourself");
  }
  ASSET_TRY(const Bytes bytes, read_file(path, options));
  auto image = decode_png(bytes);
  if (!image) return image.error().in_file(to_utf8(path));
  ASSET_CHECK(check_page_size(page, image->size(), manifest));
  if (options.verify_checksums && page.crc32) {
    if (const std::uint32_t crc = pixel_crc32(*image); crc != *page.crc32) {
      return Error(codes::checksum_mismatch, {to_utf8(path)},
                   concat("the page's pixels have the crc32 ", crc, ", but ",
                          to_utf8(manifest.filename()), " states ", *page.crc32),
                   "pack the atlas again, or turn checksums off if the change is meant");
    }
  }
  return image;
}

Result<LoadedAtlas> load_atlas(const std::filesystem::path& manifest, const LoadOptions& options) {
  ASSET_TRY(const Bytes bytes, read_file(manifest, options));
  LoadedAtlas loaded;
  ASSET_TRY(loaded.atlas, parse_atlas(bytes, to_utf8(manifest)));
  for (const Page& page : loaded.atlas.pages()) {
    ASSET_TRY(Image pixels, read_page(page, manifest, options));
    if (loaded.atlas.files_premultiplied() == options.straight_alpha)
      (options.straight_alpha ? unpremultiply : premultiply)(pixels.pixels());
    loaded.pages.push_back(std::move(pixels));
  }
  return loaded;
}

Result<LoadedAtlas> load_atlas(const char* manifest, const LoadOptions& options) {
  return load_atlas(std::filesystem::path(manifest), options);
}

}  // namespace asset
