#pragma once

#include <cstdint>
#include <vector>

#include "sprite/manifest.hpp"

namespace asset {

/// The data that the copies of an `Atlas` share.
struct AtlasStorage {
  explicit AtlasStorage(Manifest&& checked);
  /// Requires an atlas that was made from a manifest.
  [[nodiscard]] static const AtlasStorage& of(const Atlas& atlas) { return *atlas.storage_; }

  Manifest manifest;
  /// For each clip, a hash of its name: 24 bits, and never 0. Saved players hold it, so it must not
  /// change between releases.
  std::vector<std::uint32_t> clip_name_hashes;
};

}  // namespace asset
