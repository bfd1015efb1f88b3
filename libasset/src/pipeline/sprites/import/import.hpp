#pragma once

// What every importer is given, and the one model that it fills.

#include <asset/core/file_reader.hpp>
#include <asset/image/image.hpp>
#include <asset/sprite/clip.hpp>
#include <asset/sprite/font.hpp>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/json.hpp"
#include "core/limits.hpp"
#include "pipeline/base/job/job.hpp"
#include "pipeline/sprites/import/libgdx_traits.hpp"

namespace asset::sprite_import {

/// The limit for all untrimmed frames of one file. A few bytes can repeat a large picture.
inline constexpr std::int64_t max_decoded_pixels = std::int64_t{1} << 32;

struct ImportOptions {
  std::vector<std::string> layers{};  ///< Globs. With none, the visible layers are taken.
  std::vector<std::string> excluded_layers{};
  bool split_layers = false;
  bool split_slices = false;
  bool keep_extension = false;
  bool is_nine_patch = false;  ///< A still picture has guides in its border.
  bool verify_checksums = true;
  double scale = 1;  ///< The later resize factor. Only fonts use it.
  double font_size_px = 16;
  std::vector<std::string> characters{};  ///< Lists for a `CharacterSet`.
  std::vector<std::filesystem::path> character_files{};
  std::string companion{};  ///< The companion to read in place of the pages of our own atlas.
};

struct ImportedFrame {
  /// Its canvas, geometry and name. The name is relative to the file's name, and may be empty.
  Frame frame;
  Image pixels;                   ///< Straight alpha, at `frame.offset`. May have no pixels.
  std::int64_t duration_us = 0;   ///< 0 when the file states none.
  bool may_join_by_name = false;  ///< Into a clip, unless one of the file's clips shows it.
  bool is_glyph = false;          ///< Drawn at its final size, and so neither keyed nor resized.
  GdxTraits libgdx{};

  /// A picture that fills its canvas.
  [[nodiscard]] static ImportedFrame whole(std::string name, Image pixels);
};

/// Takes each frame as it is decoded, so that no file is held whole.
using FrameSink = std::function<Result<void>(ImportedFrame)>;

/// Frame ids count the frames in the order that the sink got them. A duration of 0 is unstated.
struct ImportedArt {
  std::vector<Clip> clips;
  std::vector<Font> fonts;
};

struct ImportSource {
  std::span<const std::byte> bytes;
  std::filesystem::path path;  ///< Where the files that it names are looked for.
  InputFiles& files;
  const ImportOptions& options;
};

/// Makes names distinct: the second `a` becomes `a~2`, with a warning.
class UniqueNames {
 public:
  /// `noun` is what the warning calls their owners.
  explicit UniqueNames(std::string_view noun) : noun_(noun) {}
  [[nodiscard]] std::string claim(std::string name, LogSink& log);

 private:
  std::string_view noun_;
  std::map<std::string, int> uses_;
};

/// The import of one file. An importer fails by returning an error, or by logging errors.
class Import : public ImportSource {
 public:
  Import(const ImportSource& source, const FrameSink& sink, LogSink& log_sink)
      : ImportSource(source), log(log_sink), sink_(sink) {}

  /// Fails if this many more frames and pixels would exceed the limits. Call it before decoding.
  [[nodiscard]] Result<void> check_room(std::int64_t frames, std::int64_t pixels) const;
  /// Counts decoded pixels that belong to no single frame, such as a page.
  [[nodiscard]] Result<void> count_pixels(std::int64_t more);
  /// Counts what is repeated for each frame or clip.
  [[nodiscard]] Result<void> count_entries(std::size_t more);
  /// Whether the clips have exceeded their limit, so that no more need be made.
  [[nodiscard]] bool clips_are_full() const { return entries_ > max_entries; }

  /// Cuts off what lies outside the canvas, and fails above the limits.
  [[nodiscard]] Result<FrameId> add_frame(ImportedFrame imported);
  /// For the steps of a clip that draw nothing. It is added when first needed.
  [[nodiscard]] Result<FrameId> blank_frame();
  /// Requires that each track has frames.
  void add_clip(Clip clip);
  void add_font(Font font) { art_.fonts.push_back(std::move(font)); }
  /// Warns that a feature is not imported.
  void left_out(Place place, std::string cause) const;

  [[nodiscard]] std::uint32_t frame_count() const { return frame_count_; }
  [[nodiscard]] ImportedArt take_art() { return std::move(art_); }

  LogSink& log;
  std::string text;               ///< The file as UTF-8, when it is text.
  std::optional<JsonValue> json;  ///< Its root, when it is JSON.

 private:
  // Tags and slices that overlap repeat much in few bytes.
  static constexpr std::int64_t max_entries = 16 * limits::frames;

  const FrameSink& sink_;
  ImportedArt art_;
  UniqueNames frame_names_{"frame"};
  UniqueNames clip_names_{"clip"};
  std::optional<FrameId> blank_frame_;
  std::uint32_t frame_count_ = 0;
  std::int64_t decoded_pixels_ = 0;
  std::int64_t entries_ = 0;
};

/// How many entries a copy of a name counts as. A long name needs the memory of many.
[[nodiscard]] inline std::size_t entries_of_name(std::string_view name) {
  return 1 + name.size() / 32;
}

/// A clip without directions, that makes `passes` passes; 0 never ends.
[[nodiscard]] Clip clip_of(std::string name, std::vector<ClipFrame> frames,
                           std::uint32_t passes = 0);

/// `folder/name`, or the one of them that is not empty.
[[nodiscard]] std::string name_below(std::string_view folder, std::string_view name);
/// `walk_1` for `walk_1.png`, but `v1.2` for `v1.2`.
[[nodiscard]] std::string_view without_image_extension(std::string_view name);

[[nodiscard]] inline Vec2 as_vec2(Point point) {
  return {static_cast<float>(point.x), static_cast<float>(point.y)};
}

}  // namespace asset::sprite_import
