#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "sprite/corners.hpp"
#include "sprite/manifest.hpp"
#include "sprite/passes.hpp"
#include "sprite/piece_geometry.hpp"

namespace asset {

/// All that playing and drawing need of one frame of a clip, in one cache line.
struct alignas(64) BakedFrame {
  static constexpr std::uint32_t no_page = UINT32_MAX;

  Corners corners{};  ///< Relative to the anchor.
  Float4 uv_box{};
  FrameId id{};
  std::uint32_t page = no_page;  ///< `no_page` unless it is one rectangle of a page.
  std::uint32_t duration_us = 0;
};

/// The data that the copies of an `Atlas` share: the manifest, and flat tables of its clips.
struct AtlasStorage {
  explicit AtlasStorage(Manifest&& checked);
  AtlasStorage(const AtlasStorage&) = delete;
  AtlasStorage& operator=(const AtlasStorage&) = delete;

  /// Requires an atlas that was made from a manifest.
  [[nodiscard]] static const AtlasStorage& of(const Atlas& atlas) { return *atlas.storage_; }
  /// The tracks of all clips are numbered consecutively.
  [[nodiscard]] std::size_t track_number(ClipId clip, std::size_t track) const {
    return first_track_of_clip[static_cast<std::size_t>(clip)] + track;
  }
  [[nodiscard]] const BakedFrame& frame(std::size_t track, std::uint32_t pass,
                                        std::uint32_t step) const {
    return baked_frames[first_frame_of_track[track][pass % 2] + step];
  }

  Manifest manifest;
  std::vector<std::uint32_t> first_track_of_clip;
  std::vector<Passes> passes_of_track;
  std::vector<std::array<std::uint32_t, 2>> first_frame_of_track;  ///< In even and in odd passes.
  std::vector<BakedFrame> baked_frames;  ///< In the order of playing; a ping-pong has both ways.
  /// For each clip, a hash of its name: 24 bits, and never 0. Saved players hold it, so it must not
  /// change between releases.
  std::vector<std::uint32_t> clip_name_hashes;
  std::vector<PieceGeometry> piece_geometries;  ///< By frame id; empty if no frame has pieces.
};

}  // namespace asset
