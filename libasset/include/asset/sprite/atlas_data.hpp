#pragma once

// The atlas without `<filesystem>`, for code that plays and draws. `<asset/sprite/atlas.hpp>` adds
// `FileReader` and loading by `std::filesystem::path`.

#include <asset/core/result.hpp>
#include <asset/core/shared_owner.hpp>
#include <asset/image/image.hpp>
#include <asset/sprite/clip.hpp>
#include <asset/sprite/font.hpp>
#include <asset/sprite/frame.hpp>
#include <asset/sprite/sheet_layout.hpp>
#include <cassert>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

/// A page's image in one format.
struct PageFile {
  std::string image;                     ///< UTF-8, relative to the manifest.
  std::string format;                    ///< As `--format` names it: `png`, `webp`, `bc7` ...
  std::optional<std::uint32_t> crc32{};  ///< Of a PNG's pixels as RGBA; else of the file's bytes.
};

/// A normal, emissive or other map with the layout of its page. It is never premultiplied.
struct CompanionImage {
  std::string name;
  std::vector<PageFile> files;  ///< As those of the page.
};

struct Page {
  std::string image;  ///< That of the first of `files`.
  Size size;
  std::optional<std::uint32_t> crc32;  ///< That of the first of `files`.
  std::optional<SheetLayout> layout;   ///< Only on a grid sheet.
  /// The image in each of its formats, the preferred one first. A manifest gives at least one.
  std::vector<PageFile> files{};
  /// How many levels below the full size keep the sprites apart.
  std::int32_t mipmaps = 0;
  std::vector<CompanionImage> companions{};  ///< Sorted by name.
};

struct AtlasStorage;
struct Manifest;

/// A validated manifest: every rectangle lies on its page and every id is in range. It is
/// immutable. Copies are cheap and share the data, and references to its frames and clips stay
/// valid while any copy lives.
class Atlas {
 public:
  Atlas() = default;

  [[nodiscard]] std::span<const Page> pages() const noexcept { return pages_; }
  [[nodiscard]] std::span<const Frame> frames() const noexcept { return frames_; }
  [[nodiscard]] std::span<const Clip> clips() const noexcept { return clips_; }
  [[nodiscard]] std::span<const Font> fonts() const noexcept { return fonts_; }

  /// Requires an id of this atlas.
  [[nodiscard]] const Frame& frame(FrameId id) const noexcept {
    assert(static_cast<std::size_t>(id) < frames_.size());
    return frames_[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] const Clip& clip(ClipId id) const noexcept {
    assert(static_cast<std::size_t>(id) < clips_.size());
    return clips_[static_cast<std::size_t>(id)];
  }
  [[nodiscard]] const Font& font(FontId id) const noexcept {
    assert(static_cast<std::size_t>(id) < fonts_.size());
    return fonts_[static_cast<std::size_t>(id)];
  }

  /// A binary search that allocates nothing when it finds the name. The error suggests a name.
  [[nodiscard]] Result<FrameId> find_frame(std::string_view name) const;
  [[nodiscard]] Result<ClipId> find_clip(std::string_view name) const;
  [[nodiscard]] Result<FontId> find_font(std::string_view name) const;

  /// Whether the page files are premultiplied. `LoadOptions` decides what loaded pages are.
  [[nodiscard]] bool files_premultiplied() const noexcept { return premultiplied_; }
  /// The factor by which the art was scaled when it was packed.
  [[nodiscard]] float scale() const noexcept { return scale_; }

 private:
  friend Atlas make_atlas(Manifest&& checked);
  friend struct AtlasStorage;

  SharedOwner owner_;
  const AtlasStorage* storage_ = nullptr;
  std::span<const Page> pages_;
  std::span<const Frame> frames_;
  std::span<const Clip> clips_;
  std::span<const Font> fonts_;
  bool premultiplied_ = false;
  float scale_ = 1;
};

/// Reads a manifest alone, for a game that loads the pages itself. Diagnostics name `file`.
[[nodiscard]] Result<Atlas> parse_atlas(std::span<const std::byte> manifest,
                                        std::string_view file = {});

class FileReader;

struct LoadOptions {
  FileReader* files = nullptr;  ///< Null reads from the disk.
  /// Turn this off to load files that were changed after they were built.
  bool verify_checksums = true;
  /// Returns pages with straight alpha, for a renderer that cannot blend premultiplied pixels. The
  /// colours that `--alpha bleed` put under transparent pixels are kept.
  bool straight_alpha = false;
  /// Decodes WebP and JPEG pages, to the pixels as the file holds them. It is also given a page's
  /// first file if no format of the page can be used otherwise.
  Result<Image> (*decode_page)(std::span<const std::byte> file) = nullptr;
  /// Set it to `ZSTD_decompress` to upload KTX2 pages that were packed with `--zstd`.
  std::size_t (*decompress_zstd)(void*, std::size_t, const void*, std::size_t) = nullptr;
};

struct LoadedAtlas {
  Atlas atlas;
  /// In the order of `atlas.pages()`. Premultiplied, unless `LoadOptions::straight_alpha` was set.
  std::vector<Image> pages;
};

/// Reads a manifest, and of each page the first format that it can decode. Fails if a page's size
/// or checksum differs from the manifest's.
[[nodiscard]] Result<LoadedAtlas> load_atlas(const char* manifest, const LoadOptions& options = {});
[[nodiscard]] inline Result<LoadedAtlas> load_atlas(const std::string& manifest,
                                                    const LoadOptions& options = {}) {
  return load_atlas(manifest.c_str(), options);
}

}  // namespace asset
