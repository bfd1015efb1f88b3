#pragma once

#include <asset/scene/draw_clip.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace asset {

/// An event of one player: a marker or, if `marker` is null, the end of its clip.
struct CrowdEvent {
  std::size_t player = 0;  ///< Its index in the span.
  const Marker* marker = nullptr;
  std::int64_t leftover_us = 0;  ///< At the end, as in `Advanced`.
};
using CrowdCallback = Callback<const CrowdEvent&>;

/// Advances and draws thousands of players of one atlas, faster than a call for each. It is
/// immutable, and copies share their data.
class CrowdClips {
 public:
  /// Keeps a copy of `atlas`. Fails if a clip's frame does not lie on its page's texture.
  [[nodiscard]] static Result<CrowdClips> create(const Atlas& atlas,
                                                 std::span<const Texture> pages);

  /// Equivalent to `ClipPlayer::advance` on each player in turn. `on_event` must not use the
  /// players, except that it may change the one whose clip has just ended.
  void advance(std::span<ClipPlayer> players, ElapsedTime elapsed,
               const CrowdCallback& on_event = {}) const;

  /// Equivalent to `draw_clip` on each player in turn. Requires a placement for each.
  void draw(DrawContext& context, std::span<const ClipPlayer> players,
            std::span<const ClipPlacement> placements) const;

 private:
  CrowdClips() = default;

  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace asset
