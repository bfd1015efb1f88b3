#pragma once

#include <asset/core/geometry.hpp>
#include <asset/core/result.hpp>
#include <optional>
#include <string_view>

namespace asset {

class JsonValue;

/// An anchor as a user states it. Along each axis it is in pixels, or a fraction of the canvas.
struct StatedAnchor {
  Vec2 pixels{};
  Vec2 fraction{};

  /// Returns the anchor in pixels, from the top left of `canvas`.
  [[nodiscard]] Vec2 on(Size canvas) const;
};

/// Parses `16,32`, `50%,100%`, or a word such as `center` or `top-left`. Fails with `codes::usage`.
[[nodiscard]] Result<StatedAnchor> parse_anchor(std::string_view text);

/// Reads `[x, y]`, or a text for `parse_anchor`. Empty if the value is absent, or wrong and
/// reported.
[[nodiscard]] std::optional<StatedAnchor> read_anchor(JsonValue value);

}  // namespace asset
