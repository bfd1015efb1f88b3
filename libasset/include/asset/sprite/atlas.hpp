#pragma once

#include <asset/core/file_reader.hpp>
#include <asset/core/result.hpp>
#include <asset/image/image.hpp>
#include <asset/sprite/clip.hpp>
#include <asset/sprite/font.hpp>
#include <asset/sprite/frame.hpp>
#include <asset/sprite/sheet_layout.hpp>
#include <cassert>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace asset {

struct Page {
  std::string image;  ///< UTF-8, relative to the manifest.
  Size size;
  std::optional<std::uint32_t> crc32;  ///< Of a PNG's pixels as RGBA; else of the file's bytes.
  std::optional<SheetLayout> layout;   ///< Only on a grid sheet.
};

struct Manifest;

/// A validated manifest: every rectangle lies on its page and every id names something. It never
/// changes, so threads may share it, and moving it keeps references to its frames and clips valid.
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

  /// Whether the page files are premultiplied. Loaded pages always are.
  [[nodiscard]] bool files_premultiplied() const noexcept { return premultiplied_; }
  /// The factor by which the art was scaled when it was packed.
  [[nodiscard]] float scale() const noexcept { return scale_; }

 private:
  friend Atlas make_atlas(Manifest&& checked);

  std::vector<Page> pages_;
  std::vector<Frame> frames_;
  std::vector<Clip> clips_;
  std::vector<Font> fonts_;
  bool premultiplied_ = false;
  float scale_ = 1;
};

/// Reads a manifest alone, for a game that loads the pages itself. Diagnostics name `file`.
[[nodiscard]] Result<Atlas> parse_atlas(std::span<const std::byte> manifest,
                                        std::string_view file = {});

struct LoadOptions {
  FileReader* files = nullptr;  ///< Null reads from the disk.
  /// Turn this off to load files that were changed after they were built.
  bool verify_checksums = true;
};

struct LoadedAtlas {
  Atlas atlas;
  std::vector<Image> pages;  ///< Premultiplied, in the order of `atlas.pages()`.
};

/// Reads a manifest and its pages. Refuses a page whose size or pixels are not those stated.
[[nodiscard]] Result<LoadedAtlas> load_atlas(const std::filesystem::path& manifest,
                                             const LoadOptions& options = {});

}  // namespace asset
