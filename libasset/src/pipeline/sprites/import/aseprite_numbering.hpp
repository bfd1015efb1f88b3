#pragma once

// Tags, slices and cels in Aseprite's JSON count the frames of the document. The sheet may hold one
// tag, repeat frames for each tag or layer, skip empty frames or join documents, and does not say
// so. This finds each frame's number in the document, from the names and the ranges of the tags.

#include <asset/core/result.hpp>

#include "pipeline/picture/aseprite/aseprite_document.hpp"

namespace asset::sprite_import {

struct FrameOrigin {
  std::string document;  ///< Empty unless the sheet joins several.
  std::string layer;     ///< Empty unless the sheet is split by layers.
  std::uint32_t number = 0;
  const AsepriteTag* tag = nullptr;  ///< The tag that it was exported for.
};

struct SheetListing {
  std::span<const std::string> names;  ///< Of the frames, in the file's order. Not empty.
  /// Changed to the document's numbers if `tags_skip_empty_frames`.
  std::span<AsepriteTag> tags;
  std::span<const std::string_view> layers;
  bool tags_skip_empty_frames = false;
};

/// Returns an origin for each name. Fails if the frames of the tags cannot be told.
[[nodiscard]] Result<std::vector<FrameOrigin>> find_frame_origins(const SheetListing& sheet);

}  // namespace asset::sprite_import
