#pragma once

#include <asset/core/diagnostic.hpp>
#include <asset/image/image.hpp>
#include <asset/sprite/frame.hpp>
#include <cstddef>
#include <map>
#include <optional>
#include <string>

#include "pipeline/picture/pixels/normal_map.hpp"
#include "pipeline/sprites/import/libgdx_traits.hpp"

namespace asset {

/// Normal, emissive and other maps by name, each as large as the pixels that it goes with.
using Companions = std::map<std::string, Image, std::less<>>;

/// One picture to be packed.
struct SourceSprite {
  /// Its name, canvas, offset and geometry. The geometry is in source pixels until it is scaled.
  Frame frame;
  /// What lies at `frame.offset` on the canvas; the rest of the canvas is transparent black.
  Image pixels;
  Size source_size;    ///< The canvas before scaling.
  bool blank = false;  ///< No pixel of it is visible.

  std::string file;
  std::optional<std::uint32_t> cell;  ///< Its index, when its file has several.
  std::size_t input = 0;              ///< The index of its input in the recipe.
  /// The name that clips are found by: without an extension, and empty if it joins no clip.
  std::string sequence_name;
  bool may_join_by_name = true;  ///< False where its file states the clips.
  std::int64_t duration_us = 0;  ///< 0 unless its file states it.
  GdxTraits libgdx{};
  Companions companions{};

  /// Engines differ on whether the normals of a turned frame are turned too.
  [[nodiscard]] bool must_stay_upright() const {
    return frame.nine_slice || companions.contains(normal_map_name);
  }
};

inline std::string_view name_of(const SourceSprite& sprite) { return sprite.frame.name; }

}  // namespace asset
