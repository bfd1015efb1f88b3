#pragma once

#include <asset/scene/draw_clip.hpp>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace asset {

/// What one player of a crowd met in a step: a marker, or else the end of its clip.
struct CrowdEvent {
  std::size_t player = 0;  ///< Its position in the span.
  const Marker* marker = nullptr;
  std::int64_t leftover_us = 0;  ///< At the end, as in `Advanced`.
};
using CrowdCallback = Callback<const CrowdEvent&>;

/// An atlas's clips, checked and laid out so that thousands of players advance and draw several
/// times as fast. It never changes; copies share it, and so may threads.
class CrowdClips {
 public:
  /// Keeps a copy of `atlas`. Fails if a clip's frame does not lie on its page's texture.
  [[nodiscard]] static Result<CrowdClips> create(const Atlas& atlas,
                                                 std::span<const Texture> pages);

  /// Does what `ClipPlayer::advance` would for each player in turn. `on_event` must not use the
  /// players, except that it may change the one whose end it is told of.
  void advance(std::span<ClipPlayer> players, ElapsedTime elapsed,
               const CrowdCallback& on_event = {}) const;

  /// Does what `draw_clip` would for each player in turn. Requires a placement for each.
  void draw(DrawContext& context, std::span<const ClipPlayer> players,
            std::span<const ClipPlacement> placements) const;

 private:
  CrowdClips() = default;

  struct Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace asset
