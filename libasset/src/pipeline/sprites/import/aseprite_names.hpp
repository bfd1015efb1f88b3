#pragma once

// The names of frames in Aseprite's JSON. Users set their pattern, and the file does not record it.

#include "pipeline/picture/aseprite/aseprite_document.hpp"

namespace asset::sprite_import {

/// `hero (arm) #walk 3.aseprite` or `arm_walk_3`, in parts.
struct SheetName {
  std::string document;  ///< What is left without the other parts.
  std::string layer{};
  std::string_view tag{};
  std::optional<std::uint32_t> number{};
};

struct SheetNames {
  std::vector<SheetName> names;
  bool has_default_pattern = false;  ///< Then every name has a number, and they count from 0.
};

/// Looks for the names of `tags` and `layers` in `names`. The result borrows from `tags`.
[[nodiscard]] SheetNames split_sheet_names(std::span<const std::string> names,
                                           std::span<const AsepriteTag> tags,
                                           std::span<const std::string_view> layers);

}  // namespace asset::sprite_import
