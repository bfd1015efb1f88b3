#pragma once

// Tags and slices, which Aseprite's own files and its JSON both have.

#include "pipeline/picture/aseprite/aseprite_document.hpp"
#include "pipeline/sprites/import/import.hpp"

namespace asset::sprite_import {

/// The frames of a document or of one of its layers, by their numbers in the document.
struct Strip {
  std::string name;  ///< The prefix of its clips' names.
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
