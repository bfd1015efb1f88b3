#pragma once

#include <array>
#include <asset/scene/crowd_clips.hpp>
#include <vector>

#include "anim/passes.hpp"
#include "scene/clip_view.hpp"

namespace asset {

/// All that a crowd needs of one step of a pass, in one line of the cache.
struct alignas(64) CrowdStep {
  static constexpr std::uint32_t no_texels = UINT32_MAX;

  ClipQuad quad;
  FrameId frame;
  std::uint32_t page;  ///< Or `no_texels`.
  std::uint32_t duration_us;
};

/// The tracks of all clips are numbered in one row.
struct CrowdClips::Tables {
  struct Track {
    Passes passes;
    bool has_markers;
  };

  Atlas atlas;
  std::vector<Texture> pages;
  std::vector<std::uint32_t> first_track_of_clip;
  std::vector<Track> tracks;
  std::vector<std::array<std::uint32_t, 2>> first_step_of_track;  ///< In even and in odd passes.
  std::vector<CrowdStep> steps;

  [[nodiscard]] Result<void> add_clip(const Clip& clip);
  /// Gives the number of its first step.
  [[nodiscard]] Result<std::uint32_t> add_pass(const Clip& clip, const Passes& passes,
                                               std::uint32_t pass);

  [[nodiscard]] std::size_t track_number(ClipId clip, std::size_t track) const {
    return first_track_of_clip[static_cast<std::size_t>(clip)] + track;
  }
  [[nodiscard]] const CrowdStep& step_at(std::size_t track, std::uint32_t pass,
                                         std::uint32_t step) const {
    return steps[first_step_of_track[track][pass % 2] + step];
  }
};

}  // namespace asset
