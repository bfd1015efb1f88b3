#include "pipeline/infinity/area/doors.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "core/text.hpp"
#include "core/try.hpp"
#include "pipeline/infinity/area/codes.hpp"
#include "pipeline/infinity/tileset/codes.hpp"

namespace asset {
namespace {

using infinity::WedDoor;
using Cells = std::vector<std::uint16_t>;

constexpr std::int32_t blocks_per_side = 8;
/// The largest change of a channel's mean, for each block of a cell. Means hide most of the noise
/// of compression and rendering. It is rounded up, and at least 1 if any pixel differs.
using BlockChanges = std::array<int, std::size_t{blocks_per_side} * blocks_per_side>;

/// The holes of `before` are left out.
BlockChanges changes_between(const Image& before, const Image& after) {
  const std::int32_t block_px = before.width() / blocks_per_side;
  std::array<std::array<int, 3>, BlockChanges().size()> sums{};
  BlockChanges changes{};
  for (std::int32_t y = 0; y < before.height(); ++y) {
    const std::span<const Rgba> old_row = before.row(y), new_row = after.row(y);
    for (std::int32_t x = 0; x < before.width(); ++x) {
      const Rgba a = old_row[x], b = new_row[x];
      if (is_hole(a) || a == b) continue;
      const std::int32_t block = y / block_px * blocks_per_side + x / block_px;
      auto& sum = sums[block];
      sum = {sum[0] + a.r - b.r, sum[1] + a.g - b.g, sum[2] + a.b - b.b};
      changes[block] = 1;
    }
  }
  const int pixels = block_px * block_px;
  for (std::size_t block = 0; block < sums.size(); ++block) {
    for (const int channel : sums[block])
      changes[block] = std::max(changes[block], (std::abs(channel) + pixels - 1) / pixels);
  }
  return changes;
}

int largest_of(const BlockChanges& changes) {
  return *std::max_element(changes.begin(), changes.end());
}

/// Whether changed blocks of two cells, which are `step` apart, lie close together.
bool blocks_meet(std::uint64_t here, std::uint64_t there, Point step) {
  // An arch may hide this many blocks between two parts of one door.
  constexpr int reach = 4;
  for (int a = 0; a < blocks_per_side * blocks_per_side; ++a) {
    for (int b = 0; b < blocks_per_side * blocks_per_side && (here >> a & 1) != 0; ++b) {
      const int x = step.x * blocks_per_side + b % blocks_per_side - a % blocks_per_side;
      const int y = step.y * blocks_per_side + b / blocks_per_side - a / blocks_per_side;
      if ((there >> b & 1) != 0 && std::abs(x) <= reach && std::abs(y) <= reach) return true;
    }
  }
  return false;
}

bool is_one_color(const Image& tile) {
  const auto pixels = tile.pixels();
  return std::all_of(pixels.begin(), pixels.end(), [&](Rgba pixel) { return pixel == pixels[0]; });
}

// Compression and rendering change the mean colour of a block by no more than this.
constexpr int max_noise = 6;

/// Returns the middle one of the values that are not negative, or 0.
int median_of(std::vector<int> samples) {
  std::erase_if(samples, [](int sample) { return sample < 0; });
  std::sort(samples.begin(), samples.end());
  return samples.empty() ? 0 : samples[(samples.size() - 1) / 2];
}

/// A picture that was drawn from an area's files may show the moving liquid over the painted one.
bool shows_painted_water(const AreaDraft& area, const Painting& closed, Job& job) {
  std::vector<int> changes(area.cells().size(), -1);
  job.workers.for_each(changes.size(), [&](std::size_t i) {
    if (!area.cells()[i].has_liquid()) return;
    const Image open = area.whole_cell(i);
    changes[i] = largest_of(changes_between(open, closed.drawn_over(open, i)));
  });
  return median_of(std::move(changes)) <= max_noise;
}

class DoorFinder {
 public:
  DoorFinder(const AreaDraft& area, std::span<const CellChange> changes)
      : area_(area), changes_(changes), columns_(area.size().width), owner_(changes.size()) {}

  Result<void> take_rectangle(const DoorPlace& door) {
    for (std::size_t i = 0; i < changes_.size(); ++i) {
      const auto cell = static_cast<std::uint16_t>(i);
      if (!changes_[cell].differs || intersection(rect_of({&cell, 1}), door.place).empty())
        continue;
      if (!owner_[cell].empty() && owner_[cell] != door.name) {
        return Error(codes::door_conflict, {},
                     concat("the doors ", in_quotes(owner_[cell]), " and ", in_quotes(door.name),
                            " share the cell ", rect_of({&cell, 1}), ", which can show only one"));
      }
      owner_[cell] = door.name;
    }
    return {};
  }

  /// Returns the groups of changed cells that belong to no door yet. Doors in neighbouring cells
  /// stay apart unless their changes meet. A cell with only a faint change joins the nearest group.
  [[nodiscard]] std::vector<Cells> free_patches() const {
    std::vector<std::optional<std::size_t>> patch_of(changes_.size());
    std::size_t count = 0;
    const auto is_free = [&](std::size_t cell) {
      return changes_[cell].counts && owner_[cell].empty() && !patch_of[cell];
    };
    const auto spread = [&](std::vector<std::size_t> queue, std::span<const Point> steps,
                            bool by_blocks) {
      for (std::size_t i = 0; i < queue.size(); ++i) {
        const auto from = static_cast<std::int32_t>(queue[i]);
        for (const Point step : steps) {
          const Point at{from % columns_ + step.x, from / columns_ + step.y};
          if (!contains(rect_at({}, area_.size()), rect_at(at, {1, 1}))) continue;
          const std::int32_t to = at.y * columns_ + at.x;
          if (!is_free(to) ||
              (by_blocks && !blocks_meet(changes_[from].blocks, changes_[to].blocks, step)))
            continue;
          patch_of[to] = patch_of[from];
          queue.push_back(to);
        }
      }
    };
    std::vector<std::size_t> clear_cells;
    for (std::size_t cell = 0; cell < changes_.size(); ++cell) {
      if (is_free(cell) && changes_[cell].blocks != 0) {
        patch_of[cell] = count++;
        spread({cell}, neighbour_steps, true);
      }
      if (patch_of[cell]) clear_cells.push_back(cell);
    }
    spread(clear_cells, std::span(neighbour_steps).last(4), false);  // Sides before corners.
    spread(clear_cells, neighbour_steps, false);
    for (std::size_t cell = 0; cell < changes_.size(); ++cell) {
      if (!is_free(cell)) continue;
      patch_of[cell] = count++;
      spread({cell}, neighbour_steps, false);
    }
    std::vector<Cells> patches(count);
    for (std::size_t cell = 0; cell < patch_of.size(); ++cell) {
      if (patch_of[cell]) patches[*patch_of[cell]].push_back(static_cast<std::uint16_t>(cell));
    }
    return patches;
  }

  /// Gives each cell to the nearest of `points`. Requires one at least.
  Result<void> share_patch(const Cells& patch, std::span<const DoorPlace> points) {
    // Only in a tiny area can a door cover most of it.
    if (patch.size() > 16 && 2 * patch.size() > changes_.size()) {
      return Error(codes::door_not_found, {},
                   concat("this picture differs from the area in ", patch.size(), " of ",
                          changes_.size(), " cells, and not only at the doors"));
    }
    for (const std::uint16_t cell : patch) {
      const Rect rect = rect_of({&cell, 1});
      const auto distance = [&](const DoorPlace& point) {
        const std::int64_t x = point.place.x - (rect.x + rect.width / 2);
        const std::int64_t y = point.place.y - (rect.y + rect.height / 2);
        return x * x + y * y;
      };
      owner_[cell] = std::min_element(points.begin(), points.end(), [&](auto& a, auto& b) {
                       return distance(a) < distance(b);
                     })->name;
    }
    return {};
  }

  [[nodiscard]] bool has_point(const Cells& patch, const DoorPlace& door) const {
    return door.place.empty() && std::any_of(patch.begin(), patch.end(), [&](std::uint16_t cell) {
             return contains(rect_of({&cell, 1}), rect_at(door.place.origin(), {1, 1}));
           });
  }

  [[nodiscard]] WedDoor door_named(const std::string& name) const {
    WedDoor door{name};
    for (std::size_t cell = 0; cell < owner_.size(); ++cell) {
      if (owner_[cell] == name) door.cells.push_back(static_cast<std::uint16_t>(cell));
    }
    return door;
  }

  [[nodiscard]] Rect rect_of(std::span<const std::uint16_t> cells) const {
    return bounds_of_cells(cells, columns_, area_.tile_px);
  }

 private:
  const AreaDraft& area_;
  std::span<const CellChange> changes_;
  std::int32_t columns_;
  std::vector<std::string> owner_;  // The name of each cell's door.
};

bool has_door_named(std::span<const WedDoor> doors, std::string_view name) {
  return std::any_of(doors.begin(), doors.end(),
                     [&](const WedDoor& door) { return equal_in_any_case(door.name, name); });
}

}  // namespace

Rect bounds_of_cells(std::span<const std::uint16_t> cells, std::int32_t columns,
                     std::int32_t cell_px) {
  std::vector<Point> points;
  for (const std::uint16_t cell : cells) points.push_back({cell % columns, cell / columns});
  const Rect box = bounds_of(points);
  return {box.x * cell_px, box.y * cell_px, box.width * cell_px, box.height * cell_px};
}

std::vector<CellChange> compare_cells(const AreaDraft& area, const Painting& closed, Job& job) {
  const auto door_of = area.wed.wed.door_of_cells();
  std::vector<CellChange> changes(area.cells().size());
  const bool land_only = area.stored && !shows_painted_water(area, closed, job);
  std::vector<BlockChanges> blocks(changes.size());
  std::vector<int> noise_samples(changes.size(), -1);
  job.run_stage("looking for doors", changes.size(), [&](std::size_t i) {
    const Image open = area.whole_cell(i);
    const Image shut = closed.drawn_over(open, i);
    changes[i].differs = shut != open;
    const infinity::WedCell& cell = area.cells()[i];
    blocks[i] = changes_between(land_only && cell.has_liquid() ? area.land_of_cell(i) : open, shut);
    // The doors that are there already may be shown open or closed.
    if (door_of[i] && cell.secondary) {
      const BlockChanges to_closed = changes_between(area.tile(*cell.secondary), shut);
      if (largest_of(to_closed) < largest_of(blocks[i])) blocks[i] = to_closed;
    }
    if (!is_one_color(open) && !cell.has_liquid()) noise_samples[i] = largest_of(blocks[i]);
  });
  // Doors cover less than half of an area, so the middle cell shows the noise.
  const int noise = std::min(median_of(std::move(noise_samples)), max_noise);
  const int clear_change = 2 * noise + 3;
  for (std::size_t i = 0; i < changes.size(); ++i) {
    for (std::size_t block = 0; block < blocks[i].size(); ++block) {
      if (blocks[i][block] > clear_change) changes[i].blocks |= std::uint64_t{1} << block;
    }
    // In a picture without noise, even a faint shadow counts.
    changes[i].counts = noise == 0 ? largest_of(blocks[i]) > 0 : changes[i].blocks != 0;
    if (door_of[i] && changes[i].blocks == 0) changes[i] = {};
  }
  return changes;
}

Result<std::vector<WedDoor>> find_doors(const AreaDraft& area, std::span<const CellChange> changes,
                                        std::span<const DoorPlace> places, LogSink& log) {
  DoorFinder finder(area, changes);
  std::vector<DoorPlace> named(places.begin(), places.end());
  for (const DoorPlace& door : places) {
    if (!door.place.empty()) ASSET_CHECK(finder.take_rectangle(door));
  }
  std::string left_out;
  int number = 0;
  for (const Cells& patch : finder.free_patches()) {
    std::vector<DoorPlace> points;
    std::copy_if(places.begin(), places.end(), std::back_inserter(points),
                 [&](const DoorPlace& door) { return finder.has_point(patch, door); });
    while (places.empty() && points.empty()) {
      const std::string name = fmt::format("DOOR{:02}", ++number);
      if (!has_door_named(area.wed.wed.doors, name))
        points.push_back(named.emplace_back(DoorPlace{name, {}}));
    }
    if (points.empty()) {
      left_out += concat(left_out.empty() ? "" : ", ", finder.rect_of(patch));
    } else {
      ASSET_CHECK(finder.share_patch(patch, points));
    }
  }
  if (!left_out.empty())
    log.warning(codes::change_left_out, {}, concat("the changes in ", left_out, " are left out"));
  if (named.empty()) {
    return Error(codes::door_not_found, {}, "this picture does not differ from the area",
                 "paint the closed doors into it");
  }
  std::vector<WedDoor> doors;
  for (const auto& [name, place] : named) {
    if (has_door_named(doors, name)) continue;
    if (!doors.emplace_back(finder.door_named(name)).cells.empty()) continue;
    return Error(codes::door_not_found, {},
                 concat("the door ", in_quotes(name), " has no changed cell of its own at ",
                        place.x, ", ", place.y));
  }
  return doors;
}

Result<void> add_door(AreaDraft& area, const WedDoor& door,
                      const std::function<Image(std::size_t cell)>& closed_tile, LogSink& log) {
  std::vector<WedDoor>& doors = area.wed.wed.doors;
  const Place file{to_utf8(area.wed.path)};
  if (has_door_named(doors, door.name))
    return Error(codes::door_conflict, file,
                 concat("the area already has a door ", in_quotes(door.name)));
  const auto door_of = area.wed.wed.door_of_cells();
  std::vector<std::uint32_t> dried;
  for (const std::uint16_t index : door.cells) {
    if (const auto other = door_of[index]) {
      return Error(codes::door_conflict, file,
                   concat("the door ", in_quotes(door.name), " reaches into the cell ",
                          bounds_of_cells({&index, 1}, area.size().width, area.tile_px),
                          " of the door ", in_quotes(doors[*other].name)),
                   "keep it out of that cell, or limit it with --door NAME=X,Y,W,H");
    }
    infinity::WedCell& cell = area.cells()[index];
    Image closed = closed_tile(index);
    if (cell.has_liquid()) {
      const Image whole = area.whole_cell(index);
      for (std::uint16_t& frame : cell.frames) {
        const Painting tile{{}, area.tile(frame), area.tile_px};
        if (has_holes(tile.pixels)) frame = area.append_tile(tile.drawn_over(whole, 0));
      }
      cell.overlay_mask &= 1U;
      dried.push_back(index);
    }
    // Stored tiles may be shared by several cells, so they never change.
    if (cell.secondary && !area.stored) {
      area.painted[*cell.secondary] = std::move(closed);
    } else {
      cell.secondary = area.append_tile(std::move(closed));
    }
  }
  doors.push_back(door);
  if (dried.empty()) return {};
  log.warning(
      codes::door_in_liquid, file,
      concat("the door ", in_quotes(door.name), " needs the secondary tile of ",
             list_of("cell", dried), ", so the water there is only painted and does not move"));
  return {};
}

}  // namespace asset
