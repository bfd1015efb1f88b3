#pragma once

// What the dialects of TexturePacker's JSON share.

#include <initializer_list>
#include <span>

#include "pipeline/base/output/json_writer.hpp"
#include "pipeline/sprites/export/flat_clips.hpp"

namespace asset {

[[nodiscard]] Json packer_rect(const Rect& rect);
[[nodiscard]] Json packer_size(Size size);
/// Boxes and points are keys of our own, which both engines keep as data.
[[nodiscard]] JsonObject packer_frame(const Frame& frame, std::optional<Vec2> anchor,
                                      std::string_view anchor_key = "anchor");
/// Requires a nine-slice.
[[nodiscard]] Json packer_nine_slice_centre(const Frame& frame);
[[nodiscard]] Json packer_markers(std::span<const Marker> markers);

/// Reports frames and clips with one of the `reserved` names, and an atlas name that would need
/// escaping in a URL.
void refuse_for_javascript(std::string_view engine,
                           std::initializer_list<std::string_view> reserved,
                           const ExportSource& source, LogSink& log);

}  // namespace asset
