#include "preview/pictures/area_loop.hpp"

#include <algorithm>
#include <numeric>
#include <set>
#include "core/limits.hpp"

namespace asset::view {
namespace {

constexpr std::int64_t max_loop_s = 10;

struct Cycle {
  std::int64_t frames;
  std::int64_t frames_per_second;
  friend bool operator<(const Cycle& a, const Cycle& b) {
    return std::pair(a.frames, a.frames_per_second) < std::pair(b.frames, b.frames_per_second);
  }

  /// Rounded up, so that the frame shows by then.
  [[nodiscard]] std::int64_t start_us(std::int64_t frame) const {
    return (frame * 1'000'000 + frames_per_second - 1) / frames_per_second;
  }
};

std::set<Cycle> cycles_in(const infinity::Area& area, const Rect& crop, bool doors_closed) {
  using infinity::cell_px;
  std::set<Cycle> cycles;
  const auto add = [&](const infinity::WedCell& cell) {
    if (cell.frames.size() > 1) cycles.insert({std::ssize(cell.frames), cell.frames_per_second()});
  };
  const infinity::WedOverlay& base = area.wed.base();
  const auto door_of = area.wed.door_of_cells();
  unsigned liquids = 0;
  for (std::int32_t y = crop.y / cell_px; y * cell_px < crop.bottom(); ++y) {
    for (std::int32_t x = crop.x / cell_px; x * cell_px < crop.right(); ++x) {
      const std::size_t index = static_cast<std::size_t>(y) * base.size.width + x;
      const infinity::WedCell& cell = base.cells[index];
      if (!(doors_closed && door_of[index] && cell.secondary)) add(cell);
      liquids |= cell.overlay_mask;
    }
  }
  for (std::size_t k = 1; k < std::min<std::size_t>(area.tilesets.size(), 8); ++k) {
    if (!area.tilesets[k] || (liquids >> k & 1) == 0) continue;
    for (const infinity::WedCell& cell : area.wed.overlays[k].cells) add(cell);
  }
  return cycles;
}

std::int64_t loop_us(const std::set<Cycle>& cycles) {
  // The least common multiple of fractions in their lowest terms.
  Cycle common{1, 0};
  std::int64_t longest_us = 0;
  bool too_long = false;
  for (const Cycle& cycle : cycles) {
    longest_us = std::max(longest_us, cycle.start_us(cycle.frames));
    if (too_long) continue;
    const std::int64_t shared = std::gcd(cycle.frames, cycle.frames_per_second);
    common = {std::lcm(common.frames, cycle.frames / shared),
              std::gcd(common.frames_per_second, cycle.frames_per_second / shared)};
    too_long = common.frames > max_loop_s * common.frames_per_second;
  }
  return too_long ? longest_us : common.start_us(common.frames);
}

}  // namespace

std::vector<std::int64_t> loop_times_us(const infinity::Area& area, const Rect& crop,
                                        bool doors_closed) {
  const std::set<Cycle> cycles = cycles_in(area, crop, doors_closed);
  if (cycles.empty()) return {0, 1'000'000};
  const std::int64_t end_us = loop_us(cycles);
  std::set<std::int64_t> times{end_us};
  for (const Cycle& cycle : cycles) {
    // One past the limit is enough to be refused, and bounds the memory.
    for (std::int64_t frame = 0;
         cycle.start_us(frame) < end_us && std::ssize(times) <= limits::frames + 1; ++frame)
      times.insert(cycle.start_us(frame));
  }
  return {times.begin(), times.end()};
}

}  // namespace asset::view
