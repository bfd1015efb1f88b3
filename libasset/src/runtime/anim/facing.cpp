#include "anim/facing.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>

namespace asset {
namespace {

Direction mirror_of(Direction direction) {
  return static_cast<Direction>((direction_count - static_cast<int>(direction)) % direction_count);
}

int steps_between(Direction a, Direction b) {
  const int one_way = std::abs(static_cast<int>(a) - static_cast<int>(b));
  return std::min(one_way, direction_count - one_way);
}

}  // namespace

TrackChoice track_for(const Clip& clip, Direction facing, bool faced_west) noexcept {
  if (!clip.tracks.front().direction) return {0, faced_west};
  // A sideways direction is preferred to an unmirrored one, so that `ne` and `nw` get matching art.
  const auto misfit = [&](TrackChoice choice) {
    const Direction drawn = clip.tracks[choice.track].direction.value_or(Direction::e);
    const Direction shown = choice.mirrored ? mirror_of(drawn) : drawn;
    const int from_side = steps_between(shown, is_western(shown) ? Direction::w : Direction::e);
    return std::tuple(steps_between(shown, facing), from_side, is_western(shown) != faced_west,
                      choice.mirrored);
  };
  TrackChoice best;
  auto best_misfit = misfit(best);
  for (std::size_t track = 0; track < clip.tracks.size(); ++track) {
    for (const bool mirrored : {false, true}) {
      if (const auto found = misfit({track, mirrored}); found < best_misfit) {
        best_misfit = found;
        best = {track, mirrored};
      }
    }
  }
  return best;
}

}  // namespace asset
