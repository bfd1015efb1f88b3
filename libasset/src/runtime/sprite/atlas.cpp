#include <asset/sprite/atlas.hpp>
#include <asset/sprite/codes.hpp>

#include "core/text.hpp"
#include "core/try.hpp"
#include "sprite/atlas_storage.hpp"
#include "sprite/named_list.hpp"
#include "sprite/page_files.hpp"

namespace asset {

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

Result<LoadedAtlas> load_atlas(const std::filesystem::path& manifest, const LoadOptions& options) {
  ASSET_TRY(const Bytes bytes, read_file(manifest, options));
  LoadedAtlas loaded;
  ASSET_TRY(loaded.atlas, parse_atlas(bytes, to_utf8(manifest)));
  for (const Page& page : loaded.atlas.pages()) {
    ASSET_TRY(Image pixels, read_page_image({page.files, page.size, manifest}, options));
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
