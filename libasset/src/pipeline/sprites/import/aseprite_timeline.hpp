#pragma once

// Tags and slices, which Aseprite's own files and its JSON both have.

#include "pipeline/picture/aseprite/aseprite_document.hpp"
#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

using FramesByNumber = std::map<std::uint32_t, ClipFrame>;

/// The frames of a document, or of one of its layers or slices, by their numbers in the document.
struct Strip {
  std::string name;       ///< The prefix of its clips' names.
  bool is_still = false;  ///< The document has one frame.
  FramesByNumber frames{};
  /// For a sheet that is split by tags, where two tags may each have a copy of a frame.
  std::map<const AsepriteTag*, FramesByNumber> frames_of_tags{};
  std::multimap<std::uint32_t, std::string> markers{};
  std::vector<Strip> slices{};  ///< One for each slice, if those are the sprites.
};

/// Gives unnamed and repeated slices names of their own.
void name_slices(std::span<AsepriteSlice> slices, LogSink& log);

/// Adds frame `number` to `strip`, with its slices as boxes and points. A nine-patch that is only a
/// part of the canvas becomes a frame of its own. If the options split slices, adds those instead.
/// `tag` is the one that this copy of the frame was exported for, or null.
[[nodiscard]] Result<void> add_strip_frame(ImportedFrame frame, std::uint32_t number,
                                           const AsepriteTag* tag,
                                           std::span<const AsepriteSlice> slices, Strip& strip,
                                           Import& import);

/// A clip for each tag. Without tags, several frames make one clip.
void add_strip_clips(const Strip& strip, std::span<const AsepriteTag> tags, Import& import);

}  // namespace asset::sprite_import
