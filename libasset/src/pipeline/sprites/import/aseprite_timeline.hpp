#pragma once

// Tags and slices, which Aseprite's own files and its JSON both have.

#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

enum class TagDirection : std::uint8_t { forward, reverse, pingpong, pingpong_reverse };

struct AsepriteTag {
  std::string name;
  std::uint32_t from = 0;
  std::uint32_t to = 0;  ///< Included.
  TagDirection direction = TagDirection::forward;
  std::uint32_t repeat = 0;
  std::string text{};  ///< Its user data.
  Place place{};
};

struct SliceKey {
  Rect bounds;  ///< Empty hides the slice.
  // Both from the corner of the bounds.
  std::optional<Rect> centre{};
  std::optional<Point> pivot{};
};

struct AsepriteSlice {
  std::string name;
  std::map<std::uint32_t, SliceKey> keys{};  ///< By frame. Each holds until the next.
};

/// The frames of a document or of one of its layers, by their numbers in the document.
struct Strip {
  std::string name;  ///< Stands before the names of its clips.
  std::map<std::uint32_t, ClipFrame> frames{};
  std::multimap<std::uint32_t, std::string> markers{};
};

/// Gives unnamed and repeated slices names of their own.
void name_slices(std::span<AsepriteSlice> slices, LogSink& log);

/// Adds frame `number` to `strip`, with its slices as boxes and points. A nine-patch that is only a
/// part of the canvas becomes a frame of its own.
[[nodiscard]] Result<void> add_strip_frame(ImportedFrame frame, std::uint32_t number,
                                           std::span<const AsepriteSlice> slices, Strip& strip,
                                           Import& import);

/// A clip for each tag. Without tags, several frames make one clip.
void add_strip_clips(const Strip& strip, std::span<const AsepriteTag> tags, Import& import);

}  // namespace asset::sprite_import
